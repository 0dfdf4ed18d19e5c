import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Output, Schemas } from "../../../sdk/index.ts";
import { breaches, presence } from "../../charts/obligations.ts";
import { DayView, type ViewProps } from "../parts/day.tsx";
import { DayCaption } from "../parts/day-caption.tsx";
import { Card, Charts, duration, type Fact, type FactList, percent, Rows, shown, Warnings } from "../parts/display.tsx";
import { Drop } from "../parts/drop.tsx";
import { bandsInWords, exactPercent, money, toneOf, verdictOf } from "../parts/duties.ts";
import { type Field, Fields, valuesOf } from "../parts/fields.tsx";
import { Result } from "../parts/result.tsx";

type Answer = Output<"obligations">;
type Rules = Required<Schemas["ExchangeRules"]>;

interface CheckProps {
  readonly answer: Answer;
  readonly sponsor?: File;
}

const OWN = "Own";
const LISTED_BREACHES = 8;

const classField: Field = {
  name: "class",
  label: "Quoting rules",
  choices: {
    "": "Xetra's, for the day's own class",
    LC1: "Xetra's class LC1, the most liquid",
    LC2: "Xetra's class LC2",
    LC3: "Xetra's class LC3, the least liquid",
    [OWN]: "My own",
  },
};
const ownTerms: readonly Field[] = [
  { name: "maxSpread.percent", label: "Widest spread (% of the bid)", initial: 2.5 },
  { name: "minQuoteSize", label: "Least value on each side", initial: 20_000 },
];
const ownCurrency: Field = { name: "rules.currency", label: "Currency of that value", initial: "USD", isText: true };
const presenceField: Field = { name: "rules.minPresence", label: "Least presence (%)", initial: 90, isPercent: true };
const activityField: Field = {
  name: "activity",
  label: "Count activity in",
  initial: "turnover",
  choices: { turnover: "Turnover", volume: "Volume", trades: "Trades", messages: "Messages" },
};

const targetFields: readonly Field[] = [
  { name: "threshold", label: "A drought is a spread above (ticks)", hint: "The day's median" },
  { name: "withinMs", label: "Target: back within (ms)", hint: "None: recommend one" },
  { name: "share", label: "In this share of droughts (%)", hint: "95, for the whole book", isPercent: true },
];
const currencyFields = (rulesCurrency: string): Field[] => [
  { name: "currency", label: "Currency of the prices", hint: "USD for US stocks", isText: true },
  // Each currency has a rate of its own, so that one typed for euros is never taken for dollars.
  { name: `into.${rulesCurrency}.exchangeRate`, label: `Its worth in ${rulesCurrency}`, hint: "Such as 0.92" },
  { name: "multiplier", label: "Contract multiplier", hint: "For futures" },
];
const quotesFields: readonly Field[] = [
  { name: "sponsorFeed.participant", label: "My firm", hint: "In a file of several", isText: true },
  { name: "sponsorFeed.venue", label: "My venue", hint: "In a file of several", isText: true },
];

const rulesOf = ({ options }: Answer): Rules => options.rules as Rules;

const warnsOf = ({ warnings }: Answer, wanted: string): boolean => warnings.some(({ code }) => code === wanted);

/** Without a rate that was only assumed, or a share that no target puts to use. */
function settingsOf(answer: Answer): object {
  const { exchangeRate, share, ...others } = answer.options;
  return {
    ...others,
    ...(!warnsOf(answer, "currency-not-converted") &&
      exchangeRate !== 1 && { into: { [rulesOf(answer).currency]: { exchangeRate } } }),
    ...(others.withinMs !== undefined && { share }),
  };
}

function missedDuties({ quoting, replenishment }: Answer): string[] {
  const duties = {
    "presence by the clock": quoting?.byClock.met,
    "presence by activity": quoting?.byActivity.met,
    "the return of liquidity": replenishment?.met,
  };
  return Object.entries(duties).flatMap(([duty, met]) => (met === false ? duty : []));
}

/** Each cause of a verdict that is withheld, with what would settle it. */
function obstacles(answer: Answer): string[] {
  const { quoting } = answer;
  const { currency } = rulesOf(answer);
  return [
    warnsOf(answer, "barely-observed") &&
      "The files cover too little of the trading day. To judge only their hours, give From and Until.",
    warnsOf(answer, "needs-exchange-rate") &&
      `It depends on the exchange rate. Give the currency of the prices and, unless that is ${currency}, its worth in ${currency}.`,
    warnsOf(answer, "out-of-view") &&
      quoting?.byClock.met === null &&
      `For ${percent(quoting.byClock.outOfView)} of the time the files show too few levels to tell whether the size was there. Give a deeper book, your own quotes, or a smaller size under rules of your own.`,
    !quoting && "Quotes are judged only with sizes and a class. Choose the quoting rules, and files that have sizes.",
    quoting?.byActivity.presence === null &&
      "These hours have no trades to weigh presence by. Count activity in messages.",
  ].filter((obstacle) => obstacle !== false);
}

function Verdict({ answer, sponsor }: CheckProps): JSX.Element {
  const { met, quoting, replenishment } = answer;
  const who = sponsor ? `Your quotes in ${sponsor.name}` : "The whole book";
  const missed = new Intl.ListFormat("en").format(missedDuties(answer));
  const heading =
    met == null ? `${who} cannot be judged yet` : met ? `${who} met every duty` : `${who} missed ${missed || "a duty"}`;
  const isOpen = [met, quoting?.byClock.met, quoting?.byActivity.met].includes(null) || !quoting;
  return (
    <div class={`card ${toneOf(met)}`}>
      <h2>{heading}</h2>
      {isOpen && obstacles(answer).map((obstacle) => <p key={obstacle}>{obstacle}</p>)}
      {answer.warnings.length > 0 && <p class="muted">The warnings at the foot say what these figures rest on.</p>}
      {replenishment && replenishment.met === undefined && (
        <p class="muted">
          The return of liquidity is measured and not judged, until you give the spread that makes a drought, and a
          target.
        </p>
      )}
    </div>
  );
}

const presenceOf = ({ presence, met }: Schemas["Presence"]): Fact =>
  presence === null ? ["Unknown", "no trades"] : [percent(presence), verdictOf(met)];

function liquidityOf({ xlm, turnover, currency, liquid }: NonNullable<Answer["liquidity"]>): FactList {
  return {
    "Round trip (XLM)": xlm === null ? ["Unknown", "the book shown is too thin"] : [xlm, "basis points"],
    Turnover:
      turnover === null
        ? ["Unknown", "no trades"]
        : [Math.round(turnover), `${currency ?? "in the prices' currency,"} a day`],
    "Needs a sponsor": liquid === null ? "Unknown" : !liquid,
  };
}

function Quoting({ quoting, liquidity }: Answer): JSX.Element {
  const facts: FactList = {
    "Present by the clock": quoting && presenceOf(quoting.byClock),
    "Present by activity": quoting && presenceOf(quoting.byActivity),
    ...(liquidity && liquidityOf(liquidity)),
  };
  return <Card title="Quoting" facts={facts} />;
}

const caveatsOf = ({ sampled, passedChecks }: { sampled: boolean; passedChecks: boolean }): string =>
  (sampled ? ", from a sample" : "") + (passedChecks ? "" : ", by a fit that failed its checks");

function Replenishment({ replenishment, recommendation, options }: Answer): JSX.Element | null {
  if (!replenishment) return null;
  const { met } = replenishment;
  const hasTarget = met !== undefined;
  const facts: FactList = {
    Droughts: [replenishment.droughts, `beyond ${shown(replenishment.threshold)} ${replenishment.unit}`],
    "Time in droughts": percent(replenishment.droughtShare),
    ...(hasTarget && {
      Breaches: [replenishment.breaches, `past ${duration(Number(options.withinMs))}`],
      "Time in breaches": [
        percent(replenishment.lateShare),
        `${exactPercent(Number(options.maxLateShare))} is allowed`,
      ],
      "In time, by count": percent(replenishment.byCount),
      "In time, by their length": percent(replenishment.byTime),
    }),
    "Recommended target": recommendation && [
      duration(recommendation.withinMs),
      `${duration(recommendation.targets[0].withinMs)} by the fitted model${caveatsOf(recommendation)}`,
    ],
  };
  return <Card title={`The return of liquidity${hasTarget ? `: ${verdictOf(met)}` : ""}`} facts={facts} />;
}

function Demands(answer: Answer): JSX.Element {
  const { classes, currency, minPresence } = rulesOf(answer);
  return (
    <div class="card">
      <h2>What the rules demand</h2>
      <p>
        A quote of the class's size and spread must stand for {exactPercent(minPresence)} of the time, and of the
        market's activity.
      </p>
      <ul class="stack">
        {classes.map(({ name, maxXlm, minQuoteSize, maxSpread }) => (
          <li key={name} class={name === answer.quoting?.class ? "" : "muted"}>
            <strong>
              {name}
              {name === answer.quoting?.class && ", applied here"}
            </strong>
            {maxXlm !== undefined && ` (a round trip costs up to ${maxXlm} basis points)`}:{" "}
            {money(minQuoteSize, currency)} on each side, within {bandsInWords(maxSpread, currency)}.
          </li>
        ))}
      </ul>
    </div>
  );
}

function Checked({ answer, sponsor }: CheckProps): JSX.Element {
  return (
    <>
      <DayCaption answer={{ options: settingsOf(answer), window: answer.hours }} />
      <Verdict answer={answer} sponsor={sponsor} />
      <div class="grid">
        <Quoting {...answer} />
        <Replenishment {...answer} />
        <Charts of={[presence, breaches]} answer={answer} />
        <Demands {...answer} />
        {answer.breaches.length > 0 && (
          <Rows
            caption="The longest breaches"
            rows={answer.breaches.slice(0, LISTED_BREACHES)}
            columns={{
              Start: (row) => row.timeOfDay,
              Lasted: (row) => `${row.censored ? "at least " : ""}${duration(row.durationMs)}`,
            }}
          />
        )}
      </div>
      <Warnings of={answer.warnings.map(({ message }) => message)} />
    </>
  );
}

function OwnQuotes({ file, choose }: { file?: File; choose: (file?: File) => void }): JSX.Element {
  return file ? (
    <div class="row">
      Judging {file.name}
      <button type="button" onClick={() => choose(undefined)}>
        Judge the whole book
      </button>
    </div>
  ) : (
    <Drop take={([chosen]) => choose(chosen)}>
      My own quotes, to be judged in place of the book
      <small>Columns: time, bid, bidSize, ask and askSize. Empty prices withdraw a quote.</small>
    </Drop>
  );
}

export function Obligations(view: ViewProps): JSX.Element {
  const { address } = view;
  const [sponsor, setSponsor] = useState<File>();
  const isOwn = address.get("class") === OWN;
  const rulesCurrency = isOwn ? address.get(ownCurrency.name) || String(ownCurrency.initial) : "EUR";
  const rulesFields = [classField, ...(isOwn ? [...ownTerms, ownCurrency] : []), presenceField, activityField];
  const otherFields = [...targetFields, ...currencyFields(rulesCurrency)];
  const { minQuoteSize, maxSpread, rules, into, ...values } = valuesOf(
    [...rulesFields, ...otherFields, ...(sponsor ? quotesFields : [])],
    address,
  );
  const classes = isOwn
    ? [{ name: OWN, minQuoteSize, maxSpread: [{ fromPrice: 0, ...Object(maxSpread) }] }]
    : undefined;
  const input = { ...values, ...Object(into)[rulesCurrency], rules: { ...Object(rules), classes }, sponsor };
  return (
    <DayView
      {...view}
      title="Were the obligations met?"
      about="Checks the book, or your own quotes, against quoting rules and a target for the return of liquidity."
      fields={[...rulesFields, ...otherFields]}
      more={
        <>
          <OwnQuotes file={sponsor} choose={setSponsor} />
          {sponsor && <Fields fields={quotesFields} address={address} />}
        </>
      }
    >
      {(day) => (
        <Result
          id="obligations"
          input={{ ...input, ...day }}
          tables={{ days: "summary", breaches: "breaches" }}
          showsWarnings
        >
          {(answer) => <Checked answer={answer} sponsor={sponsor} />}
        </Result>
      )}
    </DayView>
  );
}
