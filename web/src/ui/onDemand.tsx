import type { FunctionComponent } from "preact";
import { useLatest } from "./useLatest";

/** A component whose code is fetched when it is first shown, and so stays out of what the page starts with. */
export function onDemand(load: () => Promise<FunctionComponent>): FunctionComponent {
  let Loaded: FunctionComponent | null = null;

  async function fetchCode() {
    Loaded = await load();
  }

  return function OnDemand() {
    const { failure } = useLatest(() => (Loaded ? null : fetchCode()), []);
    if (failure)
      return <p class="empty">This part of the page could not be fetched. Check the connection, then reload.</p>;
    return Loaded && <Loaded />;
  };
}
