import { Page } from "../../shared/Page";

export function CompanionPage() {
  return (
    <Page>
      <h1>Companion</h1>
    </Page>
  );
}
