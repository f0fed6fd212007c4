import css from "./Tabs.module.css";

interface Props {
  label: string;
  tabs: readonly { id: string; title: string }[];
  current: string;
  href(id: string): string;
}

/** Links to the variants of a page, such as one for each game. */
export function Tabs({ label, tabs, current, href }: Props) {
  return (
    <nav class={css.tabs} aria-label={label}>
      {tabs.map(({ id, title }) => (
        <a key={id} href={href(id)} aria-current={id === current ? "page" : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
}
