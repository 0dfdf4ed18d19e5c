import type { ComponentChildren, JSX } from "preact";
import type { Output, Schemas } from "../../../sdk/index.ts";
import {
  correlationMap,
  distributions,
  fluxCurves,
  kernels,
  queueRates,
  residuals,
  rolling,
} from "../../charts/calibration.ts";
import { DayView, type ViewProps } from "../parts/day.tsx";
import { between, Chart, Facts, Rows, shown } from "../parts/display.tsx";
import type { Field } from "../parts/fields.tsx";
import { Result } from "../parts/result.tsx";

const fields: readonly Field[] = [
  {
    name: "model",
    label: "Model",
    choices: {
      "": "The best spread model",
      linear: "Linear spread",
      stabilized: "Stabilized spread",
      quadratic: "Quadratic spread",
      hawkes: "Order flow (Hawkes)",
      flux: "Liquidity flux against trends",
    },
  },
];

interface Estimate {
  readonly estimate: number | null;
  readonly low?: number | null;
  readonly high?: number | null;
}

const fact = (value?: Estimate): readonly [number | null | undefined, string] => [
  value?.estimate,
  between(value?.low, value?.high),
];

function Verdict({ verdict, children }: { verdict: Schemas["Verdict"]; children: ComponentChildren }): JSX.Element {
  const headings = {
    rejected: "The data reject this model",
    "not-rejected": "The data do not reject this model",
    inconclusive: "The data cannot judge this model",
  };
  return (
    <div class={verdict.outcome === "not-rejected" ? "card good" : "card warning"}>
      <h2>{headings[verdict.outcome]}</h2>
      <p>{verdict.summary}</p>
      {children}
    </div>
  );
}

function Spread(answer: Output<"calibrateSpread">): JSX.Element {
  const { estimates, risk } = answer;
  // What a rejected model says of a crisis is no finding about the market.
  const findings = risk.supported && {
    "Distance to α_c": fact(risk.distanceToAlphaC),
    "Distance to α*": fact(risk.distanceToAlphaStar),
    ...(risk.crisis && {
      [`Chance of ${risk.crisis.spread} ticks in ${shown(risk.crisis.horizon)} s`]: fact(risk.crisis),
    }),
  };
  return (
    <>
      <Verdict verdict={answer.verdict}>
        <Facts
          of={{
            Model: answer.model.type,
            "Feedback α": fact(estimates.alpha),
            "Quadratic ε": fact(estimates.epsilon),
            "Decay β, per s": fact(estimates.beta),
            "Opening rate, per s": fact(estimates.lambdaPlus),
            "Closing rate, per s": fact(estimates.lambdaMinus),
            ...findings,
          }}
        />
      </Verdict>
      <div class="grid">
        <Chart of={distributions} answer={answer} />
        <Chart of={rolling} answer={answer} />
        <Chart of={residuals} answer={answer} />
        <Rows
          caption="The models compared"
          rows={answer.comparison}
          columns={{
            Model: (row) => row.model,
            Verdict: (row) => row.outcome,
            AIC: (row) => row.aic,
            BIC: (row) => row.bic,
          }}
        />
      </div>
    </>
  );
}

function Hawkes(answer: Output<"calibrateHawkes">): JSX.Element {
  const tests = answer.price?.tests.map(({ term, pValue }) => [`Price terms: ${term}`, [pValue, "p-value"]]) ?? [];
  return (
    <>
      <Verdict verdict={answer.verdict}>
        <Facts
          of={{
            "Spectral radius": fact(answer.spectralRadius),
            Events: answer.sample.events,
            ...Object.fromEntries(tests),
          }}
        />
      </Verdict>
      <div class="grid">
        {[kernels, residuals, queueRates, distributions].map((chart) => (
          <Chart key={chart} of={chart} answer={answer} />
        ))}
      </div>
    </>
  );
}

function Flux(answer: Output<"calibrateFlux">): JSX.Element {
  const { C0, C1, C2, C3 } = answer.coefficients;
  return (
    <>
      <Verdict verdict={answer.verdict}>
        <Facts
          of={{
            Correlation: fact(answer.correlation),
            "C₀": fact(C0),
            "C₁, trend": fact(C1),
            "C₂, volatility": fact(C2),
            "C₃, direction": fact(C3),
          }}
        />
      </Verdict>
      <div class="grid">
        <Chart of={correlationMap} answer={answer} />
        <Chart of={fluxCurves} answer={answer} />
      </div>
    </>
  );
}

export function Calibration(view: ViewProps): JSX.Element {
  return (
    <DayView
      {...view}
      title="How strong is this market's feedback?"
      about="Fits a feedback model to the day, and first says whether it fits."
      fields={fields}
    >
      {(day, { model }) => {
        if (model === "hawkes")
          return (
            <Result key={model} id="calibrateHawkes" input={day} tables={{ kernels: "kernels", weights: "weights" }}>
              {Hawkes}
            </Result>
          );
        if (model === "flux")
          return (
            <Result key={model} id="calibrateFlux" input={day} tables={{ map: "map" }}>
              {Flux}
            </Result>
          );
        return (
          <Result id="calibrateSpread" input={{ model, ...day }} tables={{ comparison: "models", rolling: "windows" }}>
            {Spread}
          </Result>
        );
      }}
    </DayView>
  );
}
