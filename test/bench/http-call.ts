import { requestOf } from "../../sdk/encode.ts";
import { routes } from "../../sdk/generated/methods.ts";

/** The call as curl would make it: the body is encoded beforehand, and the answer is read but not parsed. */
export async function httpCall(worker, id, input) {
  const [url, { method, body, headers: given }] = requestOf(routes[id], input);
  const encoded = body && new Response(body, { headers: given });
  const headers = { ...Object.fromEntries(encoded?.headers ?? []), "Accept-Encoding": "identity" };
  const init = { method, headers, body: await encoded?.bytes() };
  return async () => {
    const response = await worker.fetch(url, init);
    if (!response.ok) throw new Error(`${id}: ${await response.text()}`);
    await response.arrayBuffer();
  };
}
