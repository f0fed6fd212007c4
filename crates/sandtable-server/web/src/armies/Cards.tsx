import type { Sheet } from "@generated/armies";

const COLUMNS = ["Weapon", "Range", "Shots", "Pen", "HE", "Rules"];

/** The list as unit cards, which are all that is printed. */
export function Cards({ sheet }: { sheet: Sheet }) {
  return (
    <div class="army-cards">
      <h1>
        {sheet.title}: {sheet.points} points, {sheet.order_dice} order dice
      </h1>
      {sheet.units.map((card, index) => (
        <article key={index}>
          <h3>
            {card.name}, {card.points} pts
          </h3>
          <p>
            {[
              card.quality,
              card.men > 0 && `men ${card.men}`,
              `morale ${card.morale}`,
              `damage value ${card.damage_value}+`,
              ...card.rules,
            ]
              .filter(Boolean)
              .join(" · ")}
          </p>
          {card.weapons.length > 0 && (
            <table>
              <thead>
                <tr>
                  {COLUMNS.map((column) => (
                    <th key={column}>{column}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {card.weapons.map((row) => (
                  <tr key={row[0]}>
                    {COLUMNS.map((column, at) => (
                      <td key={column}>{row[at]}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </article>
      ))}
    </div>
  );
}
