import type { JSX } from "preact";
import type { Output } from "../../../sdk/index.ts";
import { passage, potential } from "../../charts/analytics.ts";
import { crisisSurvival, path, spreadSurvival } from "../../charts/simulations.ts";
import type { ViewProps } from "../parts/day.tsx";
import { between, Chart, Facts, shown } from "../parts/display.tsx";
import { Fields, valuesOf } from "../parts/fields.tsx";
import { type ModelType, modelOf } from "../parts/model-fields.ts";
import { Result } from "../parts/result.tsx";

type Values = Record<string, string | number>;

function Simulated(answer: Output<"simulate">): JSX.Element {
  const { crisis } = answer;
  return (
    <>
      <div class="card">
        <h2>Simulation of {crisis.replicas} paths</h2>
        <Facts
          of={{
            "Crisis probability": [crisis.probability, between(crisis.probabilityLow, crisis.probabilityHigh)],
            "Mean time": [crisis.meanTime, between(crisis.meanTimeLow, crisis.meanTimeHigh)],
            "Susceptibility χ": [crisis.susceptibility, between(crisis.susceptibilityLow, crisis.susceptibilityHigh)],
          }}
        />
      </div>
      <Chart of={path} answer={answer} />
      <Chart of={crisisSurvival} answer={answer} />
      <Chart of={spreadSurvival} answer={answer} />
    </>
  );
}

function Escape({ values: { lambdaPlus, alpha, beta, epsilon } }: { values: Values }): JSX.Element {
  return (
    <Result id="escape" input={{ lambdaPlus, alpha, beta, epsilon }} tables={{ potential: "potential" }}>
      {(answer) => (
        <>
          <div class="card">
            <h2>Analytics</h2>
            <Facts
              of={{
                "Mean escape time": [answer.meanTime, `${answer.method}, with no horizon`],
                "Equilibrium X": answer.xEquilibrium,
                "Barrier X*": answer.xBarrier,
              }}
            />
          </div>
          <Chart of={potential} answer={answer} />
        </>
      )}
    </Result>
  );
}

function Passage({ model, values }: { model: ModelType; values: Values }): JSX.Element {
  const { barrier, horizon, ...rates } = values;
  // The slider's own value is one point of the curve. Price feedback has no exact answer, and a curve of it is slow.
  const grid = model === "price-feedback" ? [] : Array.from({ length: 10 }, (_, i) => i / 10);
  const alpha = [...new Set([...grid, Number(rates.alpha)])].sort((a, b) => a - b);
  return (
    <div class="stack">
      <Result id="firstPassage" input={{ model, ...values, alpha }} tables={{ rows: "first passage" }}>
        {(answer) => {
          const here = answer.rows?.find((row) => row.alpha === rates.alpha);
          return (
            <>
              <div class="card">
                <h2>Analytics at α = {shown(rates.alpha)}</h2>
                <Facts
                  of={{
                    "Crisis probability": [here?.probability ?? null, here?.method ?? "working"],
                    "Mean time": here?.meanTime,
                    "Susceptibility χ": here?.susceptibility,
                  }}
                />
              </div>
              {grid.length > 0 && <Chart of={passage} answer={answer} />}
            </>
          );
        }}
      </Result>
      <Result id="spreadAnalytics" input={{ model, ...rates }} tables={{ "": "long run" }}>
        {({ regime, alphaC, alphaStar, drift, diffusion, probabilityOpen }) => (
          <div class="card">
            <h2>In the long run</h2>
            <Facts
              of={{
                Regime: regime,
                α_c: alphaC,
                "α*": alphaStar,
                "Drift V": drift,
                "Diffusion D": diffusion,
                "P[S ≥ 2]": probabilityOpen,
              }}
            />
          </div>
        )}
      </Result>
    </div>
  );
}

export function Models({ address }: ViewProps): JSX.Element {
  const { type, fields, menu } = modelOf(address, "linear");
  const values = valuesOf(fields, address);
  const { horizon, ...parameters } = values;
  const seed = [{ name: "seed", label: "Seed", initial: 1 }];
  const include = ["path", "crisisSurvival", "spreadDistribution"];
  const input = {
    model: { type, ...parameters },
    horizon,
    replicas: type === "santa-fe" ? 200 : 1000,
    include,
    ...valuesOf(seed, address),
  };
  return (
    <main>
      <aside class="card">
        <h1>How near is a crisis?</h1>
        <p class="muted">
          Move a slider to see the model's answer beside its simulation. The order book has only the simulation.
        </p>
        <Fields {...menu} />
        <Fields fields={[...fields, ...seed]} address={address} />
      </aside>
      <div class="grid" key={type}>
        {type === "quadratic" ? (
          <Escape values={values} />
        ) : (
          type !== "santa-fe" && <Passage model={type} values={values} />
        )}
        <Result id="simulate" input={input} tables={{ path: "path", crisisSurvival: "crisis survival" }}>
          {Simulated}
        </Result>
      </div>
    </main>
  );
}
