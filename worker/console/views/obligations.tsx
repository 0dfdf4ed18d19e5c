import type { JSX } from "preact";
import type { Output, Schemas } from "../../../sdk/index.ts";
import { breaches, presence } from "../../charts/obligations.ts";
import { DayView, type ViewProps } from "../parts/day.tsx";
import { Chart, duration, Facts, percent, Rows, shown } from "../parts/display.tsx";
import type { Field } from "../parts/fields.tsx";
import { Result } from "../parts/result.tsx";

const fields: readonly Field[] = [
  { name: "threshold", label: "A drought is a spread above (ticks)", hint: "Fixed, to check a target" },
  { name: "withinMs", label: "Target: back within (ms)", hint: "None: recommend one" },
  { name: "share", label: "In this share of droughts", initial: 0.95 },
  {
    name: "class",
    label: "Liquidity class",
    choices: { "": "From the day's XLM", LC1: "LC1", LC2: "LC2", LC3: "LC3" },
  },
];

const verdictOf = (met?: boolean | null): string => (met == null ? "not decided" : met ? "met" : "missed");
const cardOf = (...met: (boolean | null | undefined)[]): string =>
  met.includes(false) ? "card warning" : met.every(Boolean) ? "card good" : "card";
const presenceOf = ({ presence, met }: Schemas["Presence"]): readonly [string, string] => [
  percent(presence),
  verdictOf(met),
];

function Checked(answer: Output<"obligations">): JSX.Element {
  const { liquidity, quoting, replenishment, recommendation } = answer;
  return (
    <>
      <div class="grid">
        {quoting && (
          <div class={cardOf(quoting.byClock.met, quoting.byActivity.met)}>
            <h2>Quoting, class {quoting.class}</h2>
            <Facts
              of={{
                "Present by clock": presenceOf(quoting.byClock),
                "Present by activity": presenceOf(quoting.byActivity),
                XLM: liquidity && [liquidity.xlm, "basis points"],
                Turnover: liquidity && [
                  liquidity.turnover && Math.round(liquidity.turnover),
                  `${liquidity.currency} a day`,
                ],
                "Needs no sponsor": liquidity?.liquid,
              }}
            />
          </div>
        )}
        {replenishment && (
          <div class={cardOf(replenishment.met)}>
            <h2>Replenishment{replenishment.met !== undefined && `: ${verdictOf(replenishment.met)}`}</h2>
            <Facts
              of={{
                Droughts: [replenishment.droughts, `beyond ${shown(replenishment.threshold)} ${replenishment.unit}`],
                Breaches: replenishment.breaches,
                "In time, by count": replenishment.met === undefined ? undefined : percent(replenishment.byCount),
                "In time, by their length": replenishment.met === undefined ? undefined : percent(replenishment.byTime),
                "Recommended target": recommendation && [
                  duration(recommendation.withinMs),
                  `${duration(recommendation.targets[0].withinMs)} at a typical book`,
                ],
              }}
            />
          </div>
        )}
        <Chart of={presence} answer={answer} />
        <Chart of={breaches} answer={answer} />
      </div>
      {answer.breaches.length > 0 && (
        <Rows
          caption="The longest breaches"
          rows={answer.breaches.slice(0, 8)}
          columns={{
            Start: (row) => row.timeOfDay,
            Lasted: (row) => duration(row.durationMs),
            Censored: (row) => row.censored,
          }}
        />
      )}
    </>
  );
}

export function Obligations(view: ViewProps): JSX.Element {
  return (
    <DayView
      {...view}
      title="Were the obligations met?"
      about="Checks the book against Xetra's quoting rules and a replenishment target."
      fields={fields}
    >
      {(day, values) => (
        <Result id="obligations" input={{ ...values, ...day }} tables={{ days: "summary", breaches: "breaches" }}>
          {Checked}
        </Result>
      )}
    </DayView>
  );
}
