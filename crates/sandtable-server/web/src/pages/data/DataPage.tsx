import { Page } from "../../shared/Page";

export function DataPage() {
  return (
    <Page>
      <h1>Your data</h1>
    </Page>
  );
}
