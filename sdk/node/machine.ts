/** Ebb on this machine: it sends each request to a thread, and loads the rest of the service only when it is needed. */
import type { Services } from "../../worker/services.ts";
import type { Home } from "./home.ts";
import type { Settings } from "./settings.ts";
import { fetchOnThread } from "./threads.ts";

/** Calls that at most talk to an object. Some last long, and they must neither hold a thread nor wait for one. */
const COMPUTES_NOTHING = /^\/v1\/(health|monitors\/.+|jobs(\/[^/]+(\/events|\/cancel)?)?)$/;

export class Machine {
  readonly #settings: Settings;
  #home?: Promise<Home>;
  #closing?: Promise<void>;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Takes the folder, and resumes its jobs and monitors. A folder that was refused is tried again by the next call. */
  open(): Promise<Home> {
    if (this.#closing) return Promise.reject(new Error("This client is closed."));
    this.#home ??= import("./home.ts")
      .then(({ openHome }) => openHome(this.#settings))
      .catch((error) => {
        this.#home = undefined;
        throw error;
      });
    return this.#home;
  }

  /** `lend` changes the services that a call to an object is given. */
  async fetch(request: Request, lend = (services: Services): Services => services): Promise<Response> {
    const settings = this.#settings;
    if (settings.threads > 0 && !COMPUTES_NOTHING.test(new URL(request.url).pathname)) {
      return fetchOnThread(request, settings, {
        store: async (message) => (await this.#reach()).store(message),
        blob: async (key, range) => (await this.#reach()).services.blobs.get(key, range),
      });
    }
    const [{ answer }, { services }] = await Promise.all([import("./service.ts"), this.#reach()]);
    return answer(request, settings, lend(services));
  }

  close(): Promise<void> {
    this.#closing ??= Promise.resolve(this.#home).then(
      (home) => home?.close(),
      () => {},
    );
    return this.#closing;
  }

  #reach(): Promise<Home> {
    return this.open().catch(async (reason) => (await import("./home.ts")).refusingHome(reason));
  }
}
