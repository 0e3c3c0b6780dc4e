// The progress of long work, and the passing message.
import { useEffect, useState } from "preact/hooks";
import { activity, engine } from "../../state/engine";
import { dismissNotice, notice } from "../../state/notice";
import { IconButton, SmallButton } from "../../ui/controls";
import { bytes, classes } from "../../ui/format";
import "./status.css";

/** Shorter work shows no bar, which would only flash. */
const PATIENCE_MILLISECONDS = 300;
const NOTICE_MILLISECONDS = 8000;

const PHASES = { reading: "Reading", linking: "Linking", collecting: "Collecting" };

export function Status() {
  return (
    <>
      <Progress />
      <div class="notices" aria-live="polite">
        <Toast />
      </div>
    </>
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
      <SmallButton onClick={() => engine.cancel()}>Cancel</SmallButton>
    </div>
  );
}

function Toast() {
  const current = notice.value;
  useEffect(() => {
    if (!current || current.isError) return;
    const timer = setTimeout(dismissNotice, NOTICE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [current]);
  if (!current) return null;
  return (
    <div class={classes("toast", current.isError && "toast-error")}>
      <span>{current.text}</span>
      {current.action && <SmallButton onClick={current.action.run}>{current.action.label}</SmallButton>}
      <IconButton icon="close" label="Dismiss the message" onClick={dismissNotice} />
    </div>
  );
}
