import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Output } from "../../../sdk/index.ts";
import { passage, potential } from "../../charts/analytics.ts";
import { crisisSurvival, path, spreadSurvival } from "../../charts/simulations.ts";
import { identityOf } from "../calls.ts";
import type { ViewProps } from "../parts/day.tsx";
import { Card, Charts, type FactList, Facts, shown, Warnings } from "../parts/display.tsx";
import { type Field, Fields, type Values, valuesOf } from "../parts/fields.tsx";
import { crisisFacts, type ModelType, modelOf, rare } from "../parts/model-fields.ts";
import { Result } from "../parts/result.tsx";

const regimes = {
  stable: "The spread keeps coming back to a steady law.",
  critical: "The spread is on the edge: it wanders with no pull back.",
  growing: "The spread widens at a steady pace.",
  explosive: "The feedback runs away, and the spread with it.",
  metastable: "The market is calm for a while, until a chance burst sets it off.",
  "below the crossover": "A crisis within the horizon is less likely than not.",
  "near the crossover": "A crisis within the horizon is about as likely as not.",
  "above the crossover": "A crisis within the horizon is more likely than not.",
};

function Regime({ is, facts }: { is: keyof typeof regimes; facts?: FactList }): JSX.Element {
  const isCalm = is === "stable" || is === "below the crossover";
  return (
    <div class={isCalm ? "card good" : "card warning"}>
      <h2>Regime: {is}</h2>
      <p>{regimes[is]}</p>
      {facts && <Facts of={facts} />}
    </div>
  );
}

function Simulated(answer: Output<"simulate">): JSX.Element {
  const { crisis, options } = answer;
  // The order book has no closed form. Fig. 6 draws its boundary where the chance of a crisis is ½.
  const side = crisis.probabilityHigh < 0.5 ? "below" : crisis.probabilityLow > 0.5 ? "above" : "near";
  return (
    <>
      {options.model.type === "santa-fe" && <Regime is={`${side} the crossover`} />}
      <Card
        title={`Simulation of ${crisis.replicas} paths${options.rare ? ", split" : ""}`}
        facts={crisisFacts(crisis)}
      />
      <Warnings of={answer.warnings.map(({ message }) => message)} />
      <div class="grid">
        <Charts of={[path, crisisSurvival, spreadSurvival]} answer={answer} />
      </div>
    </>
  );
}

function Escape(answer: Output<"escape">): JSX.Element {
  const facts: FactList = {
    "Mean escape time": [answer.meanTime, `${answer.method}, with no horizon`],
    "Equilibrium X": answer.xEquilibrium,
    "Barrier X*": answer.xBarrier,
  };
  return (
    <>
      <Regime is={answer.xBarrier == null ? "explosive" : "metastable"} facts={facts} />
      <Charts of={[potential]} answer={answer} />
    </>
  );
}

function LongRun(answer: Output<"spreadAnalytics">): ComponentChildren {
  const facts = {
    α_c: answer.alphaC,
    "α*": answer.alphaStar,
    "Drift V": answer.drift,
    "Diffusion D": answer.diffusion,
    "P[S ≥ 2]": answer.probabilityOpen,
  };
  return answer.regime && <Regime is={answer.regime} facts={facts} />;
}

/** Past it, the stabilized model's curve can take many seconds. */
const HIGHEST_QUICK_BARRIER = 40;

function Passage({ model, values }: { model: ModelType; values: Values }): JSX.Element {
  const [askedFor, setAskedFor] = useState("");
  const isSlow = model === "stabilized" && Number(values.barrier) > HIGHEST_QUICK_BARRIER;
  if (isSlow && askedFor !== identityOf(values))
    return (
      <div class="card">
        <p class="muted">
          With so high a barrier the exact chance of a crisis can take seconds, so it does not follow the sliders.
        </p>
        <button type="button" onClick={() => setAskedFor(identityOf(values))}>
          Solve these settings
        </button>
      </div>
    );
  // The slider's own value is one point of the curve. Price feedback has none, as it needs paths.
  const grid = isSlow || model === "price-feedback" ? [] : Array.from({ length: 10 }, (_, i) => i / 10);
  const alpha = [...new Set([...grid, Number(values.alpha)])].sort((a, b) => a - b);
  return (
    <Result id="firstPassage" input={{ model, ...values, alpha }} tables={{ rows: "first passage" }}>
      {(answer) => {
        const here = answer.rows?.find((row) => row.alpha === values.alpha);
        const facts: FactList = {
          "Crisis probability": [here?.probability, here?.method ?? ""],
          "Mean time": here?.meanTime,
          "Susceptibility χ": here?.susceptibility,
        };
        return (
          <>
            <Card title={`Analytics at α = ${shown(values.alpha)}`} facts={facts} />
            {grid.length > 0 && <Charts of={[passage]} answer={answer} />}
          </>
        );
      }}
    </Result>
  );
}

function Analytics({ model, values }: { model: ModelType; values: Values }): JSX.Element {
  if (model === "quadratic") {
    const { lambdaPlus, alpha, beta, epsilon } = values;
    return (
      <Result id="escape" input={{ lambdaPlus, alpha, beta, epsilon }} tables={{ potential: "potential" }}>
        {Escape}
      </Result>
    );
  }
  const { barrier, horizon, ...rates } = values;
  return (
    <div class="stack">
      <Result id="spreadAnalytics" input={{ model, ...rates }} tables={{ "": "long run" }}>
        {LongRun}
      </Result>
      <Passage model={model} values={values} />
    </div>
  );
}

const sampling: readonly Field[] = [{ name: "seed", label: "Seed", initial: 1 }, rare];

export function Models({ address }: ViewProps): JSX.Element {
  const { type, fields, menu } = modelOf(address, "linear");
  const values = valuesOf(fields, address);
  const { horizon, ...parameters } = values;
  const how = valuesOf(sampling, address);
  // Splitting takes as many paths as the work limit allows.
  const replicas = how.rare ? undefined : type === "santa-fe" ? 200 : 1000;
  const include = ["path", "crisisSurvival", "spreadDistribution"];
  const input = { model: { type, ...parameters }, horizon, replicas, include, ...how };
  return (
    <main>
      <aside class="card">
        <h1>How does a model reach a crisis?</h1>
        <p class="muted">
          Move a slider to see the model's answer beside its simulation. The order book has only the simulation.
        </p>
        <Fields {...menu} />
        <Fields fields={[...fields, ...sampling]} address={address} />
      </aside>
      <div class="grid" key={type}>
        {type !== "santa-fe" && <Analytics model={type} values={values} />}
        <Result id="simulate" showsWarnings input={input} tables={{ path: "path", crisisSurvival: "crisis survival" }}>
          {Simulated}
        </Result>
      </div>
    </main>
  );
}
