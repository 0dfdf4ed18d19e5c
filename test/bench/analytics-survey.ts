/** Seeded questions such as users bring: near-critical, stiff, with long horizons and with far barriers. */
import { openStream } from "../../shared/numerics/random.ts";

export function surveyQuestions(count, seed = 1) {
  const random = openStream(seed);
  const between = (low, high) => Number((low * (high / low) ** random()).toPrecision(3));
  const rates = (model, isStable) => {
    const lambdaMinus = between(0.5, 5);
    const lambdaPlus = between(0.02, 0.9) * lambdaMinus;
    const critical = model === "linear" ? 1 - lambdaPlus / lambdaMinus : 1;
    const below = critical * (1 - between(0.03, 0.9));
    const alpha = isStable || random() < 0.6 ? below : critical + between(0.01, 0.5);
    return { model, lambdaPlus, lambdaMinus, alpha, beta: between(0.1, 30) };
  };
  const crossing = (farthest) => ({ barrier: Math.round(between(5, farthest)), horizon: between(3, 10_000) });
  const kinds = [
    () => ["mean spread", "spreadAnalytics", { ...rates("linear"), time: between(1, 1000) }],
    () => ["linear law", "spreadDistribution", rates("linear", true)],
    () => ["stabilized law", "spreadDistribution", rates("stabilized", true)],
    () => ["linear passage", "firstPassage", { ...rates("linear"), ...crossing(3000) }],
    () => ["stabilized passage", "firstPassage", { ...rates("stabilized"), ...crossing(200) }],
    () => {
      const { lambdaPlus, alpha, beta } = rates("linear");
      return ["escape", "escape", { lambdaPlus, alpha, beta, epsilon: between(1e-4, 1) }];
    },
  ];
  return kinds.flatMap((draw) => Array.from({ length: count }, draw)).map(([kind, id, input]) => ({ kind, id, input }));
}
