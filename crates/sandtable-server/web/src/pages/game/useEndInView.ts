import { useEffect, useState } from "preact/hooks";

/** Whether the end of something that scrolls is in view. Give `setEnd` to an element at its end. */
export function useEndInView() {
  const [end, setEnd] = useState<HTMLElement | null>(null);
  const [inView, setInView] = useState(true);
  useEffect(() => {
    const observer = new IntersectionObserver((seen) =>
      setInView(seen.at(-1)?.isIntersecting ?? true),
    );
    if (end) observer.observe(end);
    return () => observer.disconnect();
  }, [end]);
  return { setEnd, inView };
}
