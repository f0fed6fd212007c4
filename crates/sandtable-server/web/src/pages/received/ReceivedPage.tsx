import { Page } from "../../shared/Page";

export function ReceivedPage() {
  return (
    <Page>
      <h1>Shared with you</h1>
    </Page>
  );
}
