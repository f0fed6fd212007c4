export type Option<T> = readonly [value: T, label: string, group?: string];

interface Props<T> {
  /** What to read out, unless a `<label>` says it. */
  label?: string;
  id?: string;
  class?: string | undefined;
  /** Shown while `value` is none of the options. A menu of actions has this, and no `value`. */
  prompt?: string | undefined;
  value?: T;
  options: readonly Option<T>[];
  onChange(value: NoInfer<T>): void;
}

/** A closed menu picks an option for each arrow or letter. Safari, with no `showPicker`, opens. */
function openInsteadOfPicking(key: KeyboardEvent & { currentTarget: HTMLSelectElement }) {
  const picks = /^(Arrow.*|Page.*|Home|End|\S)$/.test(key.key);
  if (!picks || key.ctrlKey || key.metaKey || key.altKey || !key.currentTarget.showPicker) return;
  key.preventDefault();
  key.currentTarget.showPicker();
}

/** A drop-down menu. Options with no group come first. */
export function Select<T extends string | number>(props: Props<T>) {
  const { label, prompt, value, options, onChange, ...attributes } = props;
  const isPicked = options.some(([each]) => each === value);
  const shown = isPicked ? String(value) : "";
  const groups = [...new Set(options.flatMap(([, , group]) => group ?? []))];
  const within = (wanted?: string) =>
    options
      .filter(([, , group]) => group === wanted)
      .map(([each, name], index) => (
        <option key={index} value={each}>
          {name}
        </option>
      ));
  function pick(select: HTMLSelectElement) {
    const picked = options.find(([each]) => String(each) === select.value);
    select.value = shown;
    if (picked) onChange(picked[0]);
  }
  return (
    <select
      {...attributes}
      aria-label={label}
      value={shown}
      onKeyDown={isPicked ? undefined : openInsteadOfPicking}
      onChange={(event) => pick(event.currentTarget)}
    >
      {prompt && (
        <option value="" hidden>
          {prompt}
        </option>
      )}
      {within()}
      {groups.map((group) => (
        <optgroup key={group} label={group}>
          {within(group)}
        </optgroup>
      ))}
    </select>
  );
}
