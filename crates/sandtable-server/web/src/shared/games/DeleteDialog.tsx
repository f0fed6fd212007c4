import type { ComponentChildren } from "preact";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";

interface Props {
  title: string;
  /** What would be lost. */
  children: ComponentChildren;
  onDelete(): void;
  onClose(): void;
}

export function DeleteDialog({ title, children, onDelete, onClose }: Props) {
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <Button kind="danger" onClick={onDelete}>
        Delete it
      </Button>
    </Dialog>
  );
}
