/** Says what went wrong, if anything did. */
export function Alert({ children }: { children: string | null | undefined }) {
  if (!children) return null;
  return (
    <p class="alert" role="alert">
      {children}
    </p>
  );
}
