import type { ComponentChildren } from "preact";
import { hasClub, hasOwnThings, useAccess } from "../api/access";
import { Alert } from "../kit/Alert";
import { Button } from "../kit/Button";
import icon from "../kit/icon.svg";
import { links } from "../kit/route";
import { dropHeldEnter, dropSecondPress } from "../kit/slips";
import css from "./Page.module.css";

const pageOf = (hash: string) => hash.split("/")[1] ?? "";

export function Brand() {
  return (
    <a class="brand" href={links.start} aria-label="Sandtable: start page">
      <img src={icon} alt="" width="28" height="28" />
      <span>Sandtable</span>
    </a>
  );
}

interface Props {
  /** The id of the game that the other pages should open at. */
  game?: string | undefined;
  /** Stands in place of the link to the start page. */
  nav?: ComponentChildren;
  children: ComponentChildren;
}

/** The frame of every page but the game's. */
export function Page({ game = "", nav, children }: Props) {
  const access = useAccess();
  const isIn = hasOwnThings(access);
  const link = (title: string, href: string) => (
    <a href={href} aria-current={pageOf(href) === pageOf(location.hash) ? "page" : undefined}>
      {title}
    </a>
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these only filter what its controls get.
    <div class={css.page} onClickCapture={dropSecondPress} onKeyDown={dropHeldEnter}>
      <header class="bar">
        <Brand />
        <nav>
          {nav ?? link("Play", links.start)}
          {hasClub(access) && link("Club", links.club())}
          {isIn && link("Odds", links.odds(game))}
          {isIn && link("Editor", links.editor(game))}
          {isIn && link("Workshop", links.workshop(game))}
          {access.is_host && link("Lab", links.lab(game))}
          {isIn && link("Armies", links.armies)}
          {isIn && link("Companion", links.companion())}
          {link("Rules", links.rules(game))}
        </nav>
      </header>
      <main>{children}</main>
      <footer>
        {isIn && link("Your data", links.data)}
        <p>An unofficial fan tool. The names of the games belong to their publishers.</p>
      </footer>
    </div>
  );
}

/** Stands in for a page that has not loaded, or cannot. */
export function Loading({ error }: { error: Error | undefined }) {
  if (!error) {
    return (
      <div class={css.waiting} role="status">
        Loading…
      </div>
    );
  }
  return (
    <Page>
      <section class={`column ${css.failure}`}>
        <h1>This page cannot be shown</h1>
        <Alert>{error.message}</Alert>
        <Button onClick={() => location.reload()}>Try again</Button>
      </section>
    </Page>
  );
}
