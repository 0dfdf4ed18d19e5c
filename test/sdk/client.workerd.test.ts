import { exports } from "cloudflare:workers";
import { expect, test } from "vitest";
import { createClient } from "../../sdk/index.ts";

test("the client runs inside a Worker, over a service binding", async () => {
  const ebb = createClient({ baseUrl: "http://localhost", fetch: (request) => exports.default.fetch(request) });
  const { coefficients } = await ebb.fitLinear({ formula: "y ~ x", data: new Blob(["x,y\n0,1\n1,2\n2,5\n3,6\n"]) });
  expect(coefficients.map(({ estimate }) => estimate)).toEqual([expect.closeTo(0.8, 12), expect.closeTo(1.8, 12)]);
  await expect(ebb.getJob({ id: "none" })).rejects.toMatchObject({ name: "EbbError", status: 404 });
});
