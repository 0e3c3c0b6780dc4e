const PATHS = {
  back: "M10 3 5 8l5 5",
  check: "m3 8.5 3.2 3.2L13 4.5",
  close: "m4 4 8 8M12 4l-8 8",
  copy: "M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3",
  cut: "M5.6 5.4 14 12M5.6 10.6 14 4M6 4a2 2 0 1 1-4 0 2 2 0 0 1 4 0Zm0 8a2 2 0 1 1-4 0 2 2 0 0 1 4 0Z",
  down: "m4 6 4 4 4-4",
  download: "M8 2v8m-3.5-3L8 10.5 11.5 7M2.5 13.5h11",
  error: "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13ZM5.7 5.7l4.6 4.6m0-4.6-4.6 4.6",
  fit: "M2 6V2h4m4 0h4v4m0 4v4h-4m-4 0H2v-4",
  forward: "m6 3 5 5-5 5",
  minus: "M3 8h10",
  note: "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13ZM8 7.5V11m0-6v.1",
  pause: "M5.5 3v10m5-10v10",
  play: "M4.5 2.5v11l8.5-5.5z",
  plus: "M3 8h10M8 3v10",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9Zm3.3 7.8L14 14",
  theme: "M13.5 9.5A6 6 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7Z",
  turn: "M3 3v10h10M1.2 4.8 3 3l1.8 1.8m6.4 6.4L13 13l-1.8 1.8",
  warning: "M8 2 1.5 13.5h13zM8 6.5v3m0 2v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
