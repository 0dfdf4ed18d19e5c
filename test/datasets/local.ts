import { createClient } from "../../sdk/index.ts";
import { createApp } from "../../worker/app.ts";
import { inProcessServices } from "../../worker/jobs/in-process.ts";
import { workerLimits } from "../../worker/limits.ts";
import { platformOf } from "../../worker/platform.ts";
import { workerRemedies } from "../../worker/remedies.ts";

/** The service in this process with some limits changed, and a client whose requests pass through `through`. */
export function localService(
  changes = {},
  through = (request, send) => send(request),
  makeServices = inProcessServices,
) {
  const limits = Object.fromEntries(
    Object.entries(workerLimits).map(([area, own]) => [area, { ...own, ...changes[area] }]),
  );
  const platform = platformOf(limits, workerRemedies);
  const services = makeServices(platform);
  const app = createApp({
    ...platform,
    services,
    keys: null,
    log: (record) => record.status === 500 && console.error(record),
  });
  const fetch = (request) => through(request, async (passed) => app.fetch(passed));
  return { ebb: createClient({ baseUrl: "http://localhost", fetch, retries: 0 }), services, fetch };
}

/** Stores a day by hand, in shorter parts than the SDK would cut: five rows, and then so many at a time. */
export async function storeInParts(ebb, files, rows) {
  const { id } = await ebb.createDataset({});
  const { files: found } = await ebb.findHeaders(files);
  const cut = async ({ name, header: { start, end } }) => {
    const text = Buffer.from(await files[name].arrayBuffer()).toString("latin1");
    const lines = text.slice(end).split(/(?<=\n)/);
    const parts = [text.slice(0, end) + lines.splice(0, 5).join("")];
    while (lines.length > 0) parts.push(text.slice(start, end) + lines.splice(0, rows).join(""));
    return parts.map((part) => [name, new Blob([Buffer.from(part, "latin1")])]);
  };
  const cuts = await Promise.all(found.map(cut));
  for (const part of cuts[0].keys())
    await ebb.putDatasetPart({ id, part: `${part}`, ...Object.fromEntries(cuts.map((own) => own[part])) });
  return ebb.completeDataset({ id, parts: cuts[0].length });
}
