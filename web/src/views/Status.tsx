// What floats over the page: the progress of long work, and the passing message.
import { useEffect, useState } from "preact/hooks";
import { activity, engine } from "../state/analysis";
import { notice } from "../state/notice";
import { IconButton } from "./common/controls";
import { bytes, classes } from "./common/format";

/** Shorter work shows no bar, which would only flash. */
const PATIENCE_MILLISECONDS = 300;
const NOTICE_MILLISECONDS = 8000;

const PHASES = { reading: "Reading", linking: "Linking", collecting: "Collecting" };

export function Status() {
  return (
    <div class="floating">
      <Progress />
      <div aria-live="polite">
        <Toast />
      </div>
    </div>
  );
}

function Progress() {
  const current = activity.value;
  const isBusy = current !== null;
  const [isLong, setLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLong(isBusy), isBusy ? PATIENCE_MILLISECONDS : 50);
    return () => clearTimeout(timer);
  }, [isBusy]);
  if (!isLong) return null;
  const progress = typeof current === "object" ? current : null;
  const reading = progress?.phase === "reading" ? progress : null;
  return (
    <div class="toast progress">
      <span>
        {progress ? PHASES[progress.phase] : "Working"}
        {reading ? ` ${bytes(reading.done)} of ${bytes(reading.total)}` : "…"}
      </span>
      <progress key={Boolean(reading)} aria-label="Progress" max={reading?.total} value={reading?.done} />
      <button type="button" class="button small" onClick={() => engine.cancel()}>
        Cancel
      </button>
    </div>
  );
}

function Toast() {
  const current = notice.value;
  const dismiss = () => {
    notice.value = null;
  };
  useEffect(() => {
    const timer = current && !current.isError ? setTimeout(dismiss, NOTICE_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [current]);
  if (!current) return null;
  return (
    <div class={classes("toast", current.isError && "toast-error")}>
      <span>{current.text}</span>
      {current.action && (
        <button type="button" class="button small" onClick={current.action.run}>
          {current.action.label}
        </button>
      )}
      <IconButton icon="close" label="Dismiss the message" onClick={dismiss} />
    </div>
  );
}
