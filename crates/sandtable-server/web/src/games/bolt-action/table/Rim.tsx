/** The width of the table's wooden rim. */
export const RIM = 0.6;

/** The rim, with the points of the compass that the report and the hints go by. */
export function Rim({ width, height }: { width: number; height: number }) {
  const half = RIM / 2;
  const winds = {
    N: [width / 2, -half],
    E: [width + half, height / 2],
    S: [width / 2, height + half],
    W: [-half, height / 2],
  };
  return (
    <>
      <rect
        class="rim"
        x={-RIM}
        y={-RIM}
        width={width + 2 * RIM}
        height={height + 2 * RIM}
        rx={half}
      />
      <g class="winds board-overlay">
        {Object.entries(winds).map(([wind, [x, y]]) => (
          <text key={wind} x={x} y={y}>
            {wind}
          </text>
        ))}
      </g>
    </>
  );
}
