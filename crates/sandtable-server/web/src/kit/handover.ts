/** Something that one page leaves for the next. It can be taken once, and does not outlast a reload. */
export function handover<T>() {
  let held: T | null = null;
  return {
    give(thing: T): void {
      held = thing;
    },
    take(): T | null {
      const taken = held;
      held = null;
      return taken;
    },
  };
}
