import { useEffect, useState } from "preact/hooks";
import { FailureError, pageError } from "../../engine/failure";
import { showError } from "../../state/notice";
import { copyToClipboard } from "../../ui/files";
import { classes } from "../../ui/format";
import { Icon } from "../../ui/Icon";

const CONFIRMATION_MILLISECONDS = 2000;

interface Props {
  label: string;
  text(): string | Promise<string>;
  primary?: boolean;
}

export function CopyButton({ label, text, primary }: Props) {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    if (!isCopied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [isCopied]);

  async function copy() {
    try {
      await copyToClipboard(Promise.resolve(text()));
      setCopied(true);
    } catch (error) {
      if (error instanceof FailureError) showError(error);
      else showError(pageError("The browser did not allow copying.", "Select the text and copy it by hand."));
    }
  }

  return (
    <button type="button" class={classes("button", primary && "primary")} onClick={copy}>
      <Icon name={isCopied ? "check" : "copy"} />
      {label}
      <span class="visually-hidden" aria-live="polite">
        {isCopied && " (copied)"}
      </span>
    </button>
  );
}
