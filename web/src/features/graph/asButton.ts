/** The attributes that make a part of an SVG drawing a button. Arrow keys reach those that Tab does not. */
export function asButton(onActivate: () => void, focusable: boolean) {
  return {
    role: "button" as const,
    tabindex: focusable ? 0 : -1,
    onClick: onActivate,
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onActivate();
    },
  };
}
