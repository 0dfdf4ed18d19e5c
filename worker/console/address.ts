/** A view's settings live in the address, as `#/view?name=value`, so that any view can be shared as a link. */
import { useEffect, useState } from "preact/hooks";

export interface Address {
  readonly view: string;
  get(name: string): string;
  /** An empty value removes the name. */
  set(changes: Record<string, string>): void;
  /** Like `set`, but forgets all else. */
  reset(values: Record<string, string>): void;
}

export function useAddress(): Address {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  const { pathname, searchParams } = new URL(`http://console/${hash.replace(/^#\/*/, "")}`);
  const reset = (values: Record<string, string>): void => {
    const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value !== ""));
    const next = `#${pathname}${query.size > 0 ? `?${query}` : ""}`;
    setHash(next);
    history.replaceState(null, "", next);
  };
  return {
    view: pathname.slice(1),
    get: (name) => searchParams.get(name) ?? "",
    set: (changes) => reset({ ...Object.fromEntries(searchParams), ...changes }),
    reset,
  };
}
