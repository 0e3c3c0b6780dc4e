import type { Signal } from "@preact/signals";

interface Props {
  label: string;
  /** The pane's size, in per cent of the window. */
  size: Signal<number>;
  /** The side of the window that the pane is on. */
  side: "left" | "right" | "bottom";
}

const SMALLEST = 8;
const LARGEST = 60;
const KEY_STEP = 2;

/** The draggable edge of a pane. */
export function Splitter({ label, size, side }: Props) {
  const resize = (percent: number) => {
    size.value = Math.round(Math.min(LARGEST, Math.max(SMALLEST, percent)) * 10) / 10;
  };
  const drag = ({ clientX, clientY }: PointerEvent) => {
    const shares = { left: clientX / innerWidth, right: 1 - clientX / innerWidth, bottom: 1 - clientY / innerHeight };
    resize(100 * shares[side]);
  };
  const [shrink, grow] = {
    left: ["ArrowLeft", "ArrowRight"],
    right: ["ArrowRight", "ArrowLeft"],
    bottom: ["ArrowDown", "ArrowUp"],
  }[side];
  return (
    <hr
      class={`splitter splitter-${side}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={side === "bottom" ? "horizontal" : "vertical"}
      aria-valuenow={size.value}
      aria-valuemin={SMALLEST}
      aria-valuemax={LARGEST}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event)}
      onKeyDown={({ key }) => {
        if (key === grow || key === shrink) resize(size.value + (key === grow ? KEY_STEP : -KEY_STEP));
      }}
    />
  );
}
