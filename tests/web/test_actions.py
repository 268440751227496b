"""Every registered action has a form on the page, which sends an order that the table understands."""

import pytest

from elsewhen.engine import Findings
from elsewhen.engine.game import find_game
from elsewhen.table.intent import actions
from elsewhen.table.reckoner import Reckoner
from elsewhen.table.table import Table
from elsewhen.table.view import View

# Opens an action from the menu, fills in what it must be given, and sends it. This gives the refusal, if any.
SUBMIT = """async ([command, required]) => {
  const until = async (found) => {
    for (let tries = 0; !found(); tries++) {
      if (tries > 3000) throw new Error(`${command} did not answer`);
      await new Promise((done) => setTimeout(done, 10));
    }
    return found();
  };
  const dialog = document.getElementById("dialog");
  document.querySelector(`#pane-more [data-open$="/actions/${command}"]`).click();
  const form = await until(() => dialog.open && dialog.querySelector(`[data-form$="/${command}"]`));
  for (const name of required) {
    const input = [...form.querySelectorAll(`[name="${name}"]`)].at(-1);
    if (new FormData(form).get(name) || !input) continue;
    if (input.options) input.selectedIndex = input.options.length - 1;
    else if (["radio", "checkbox"].includes(input.type)) input.checked = true;
    else input.value = Math.max(1, input.dataset.low ?? 1);
  }
  form.requestSubmit();
  await until(() => !form.matches("[aria-busy]"));
  const refusal = form.querySelector(".refusal")?.textContent;
  dialog.close();
  return refusal;
}"""


@pytest.mark.parametrize("game", ["shifter", "continuum", "specter", "lantern"])
def test_every_action_is_submitted_through_the_page(game, server, visitor, monkeypatch):
    served, orders, act = server.demo(game), [], Table.act
    monkeypatch.setattr(Table, "act", lambda table, order: orders.append(order.action) or act(table, order))

    async def read_only(_, position, viewer, job, order):
        """Studies take seconds, and have tests of their own."""
        if job is View.study:
            orders.append(order.action)
            return job(View(position, viewer), order) if order.action in ("risk", "boosts") else Findings()
        return None

    monkeypatch.setattr(Reckoner, "on_view", read_only)
    gm, known, refusals = visitor(served.gm_link), actions(find_game(game)), {}
    for command, action in known.items():
        required = [name for name, each in action.parameters().items() if each.required and not each.field.sheet]
        refusals[command] = gm.evaluate(SUBMIT, [command, required])
        for prompt in served.table.view().prompts:
            served.table.drop(prompt.id)
    assert orders == [*known]
    # The rules turn down what is not due, such as soaking with no wound, but never the page's own way of saying it.
    said = [each for each in refusals.values() if each]
    assert [each for each in said if "server failed" in each or "no parameter" in each or " --" in each] == []
    assert len(said) < len(known) / 2, refusals
