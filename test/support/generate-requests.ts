/** Requests made from the OpenAPI document: each is an operation's example with a few options changed. */
import { openStream } from "../../shared/numerics/random.ts";
import { document, documented } from "./examples.ts";

const resolve = (schema) =>
  schema.$ref
    ? document.components.schemas[schema.$ref.split("/").pop()]
    : schema.allOf
      ? resolve(schema.allOf[0])
      : schema;

const words = [
  "",
  " ",
  "x",
  "spreads",
  "durationMs",
  "__proto__",
  "constructor",
  "10:00",
  "25:61",
  "2024-05-17",
  "UTC",
  "0:1:3",
  "1:0:2:log",
  "1e400",
  "~ 1",
  "~ spreads",
  "durationMs ~ .",
  "durationMs ~ pb(spreads)",
  "log(durationMs) ~ 0",
  "<b>\u0000",
  "é".repeat(300),
];
const misfits = [null, true, "text", -1, 0.5, 1e308, [], [[]], [null], {}, { type: "none" }];

export function requestMaker(seed) {
  const random = openStream(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];

  function numberOf({ type, minimum, maximum, exclusiveMinimum, exclusiveMaximum }) {
    const [low, high] = [minimum ?? exclusiveMinimum ?? -1e300, maximum ?? exclusiveMaximum ?? 1e300];
    const all = [low, high, low + 1e-9, high - 1e-9, 0, 1, 2, 3, 0.5, 1e-3, 0.999, 10, 1000, random(), 10 * random()];
    return (
      pick(
        all
          .map((value) => (type === "integer" ? Math.round(value) : value))
          .filter((value) => value >= low && value <= high),
      ) ?? low
    );
  }

  /** A value that the schema allows, near to `current` where there is one. */
  function allowedBy(given, current) {
    const schema = resolve(given);
    const choices = (schema.anyOf ?? schema.oneOf)?.map(resolve);
    if (choices) {
      const same = current?.type && choices.find(({ properties }) => properties?.type?.enum?.includes(current.type));
      return same && random() < 0.8
        ? allowedBy(same, current)
        : allowedBy(pick(choices), current?.type ? undefined : current);
    }
    if (schema.enum) return pick(schema.enum);
    const type = [schema.type].flat()[0];
    if (type === "number" || type === "integer") return numberOf({ ...schema, type });
    if (type === "boolean") return random() < 0.5;
    if (type === "array") {
      if (Array.isArray(current) && current.length > 0) {
        const at = Math.floor(random() * current.length);
        return random() < 0.3 ? current.slice(0, at) : current.with(at, allowedBy(schema.items ?? {}, current[at]));
      }
      return Array.from({ length: (schema.minItems ?? 0) + pick([0, 1, 2]) }, () => allowedBy(schema.items ?? {}));
    }
    if (type !== "object") return pick(words);
    const { properties = {}, required = [], additionalProperties } = schema;
    const base =
      current?.constructor === Object
        ? current
        : Object.fromEntries(required.map((name) => [name, allowedBy(properties[name])]));
    const name = pick(Object.keys(properties)) ?? pick([...Object.keys(base), pick(words)]);
    return {
      ...base,
      [name]: allowedBy(Object.hasOwn(properties, name) ? properties[name] : (additionalProperties ?? {}), base[name]),
    };
  }

  return (id, example) => {
    const { requestBody, parameters = [] } = documented.find((operation) => operation.id === id);
    const inQuery = parameters.filter((parameter) => parameter.in === "query");
    const shown = Object.fromEntries(
      inQuery.filter(({ name }) => /^(format|table|chart)$/.test(name)).map(({ name, schema }) => [name, schema]),
    );
    const own = Object.fromEntries(
      inQuery.filter(({ name }) => !shown[name]).map(({ name, schema }) => [name, schema]),
    );
    const schema = resolve(requestBody?.content["application/json"].schema ?? { type: "object", properties: own });
    let input = example;
    if (Object.keys(schema.properties).length > 0) {
      for (let changes = pick([1, 1, 2, 3]); changes > 0; changes--) input = allowedBy(schema, input);
      if (random() < 0.15) input = { ...input, [pick(Object.keys(schema.properties))]: pick(misfits) };
    }
    const query =
      random() < 0.3
        ? Object.fromEntries(Object.entries(shown).map(([name, choices]) => [name, allowedBy(choices)]))
        : {};
    return { input, query };
  };
}
