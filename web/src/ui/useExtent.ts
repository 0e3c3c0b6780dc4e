import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Extent } from "./geometry";

/** The size of an element, kept up to date. A hidden element keeps the size that it last had. */
export function useExtent(element: RefObject<Element | null>): Extent {
  const [extent, setExtent] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = target;
      if (width === 0) return;
      setExtent((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(target);
    measure();
    return () => observer.disconnect();
  }, [element]);
  return extent;
}
