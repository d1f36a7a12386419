// The table as an anywidget: frames come from the kernel, and other widgets are shown in its slots.

import { mount } from "./table.js";

/**
 * Lumino throws on disposing of an attached widget that has left the page, as a slot's has when its cell is run again.
 * @param {any} manager
 * @param {string} id
 */
async function viewOf(manager, id) {
  const view = await manager.create_view(await manager.get_model(id));
  const widget = view.luminoWidget;
  const dispose = widget.dispose.bind(widget);
  widget.dispose = () => {
    if (!widget.node.isConnected) widget.clearFlag(widget.constructor.Flag.IsAttached);
    dispose();
  };
  return view;
}

/** @type {import("@anywidget/types").Render<{ slots: Record<string, string> }>} */
function render({ model, el }) {
  const manager = /** @type {any} */ (model.widget_manager);
  /** @type {Map<string, Promise<{ el: HTMLElement, luminoWidget: any, remove(): void }>>} */
  const views = new Map();

  async function fillSlots() {
    for (const slot of /** @type {NodeListOf<HTMLElement>} */ (el.querySelectorAll("[data-slot]:empty"))) {
      const id = model.get("slots")[slot.dataset.slot ?? ""]?.replace("IPY_MODEL_", "");
      if (!id) continue;
      if (!views.has(id)) views.set(id, viewOf(manager, id));
      const view = await views.get(id);
      if (!view || !slot.isConnected) continue;
      // Lumino must attach it the first time, or the widgets inside it are never laid out.
      if (view.luminoWidget.isAttached) slot.append(view.el);
      else view.luminoWidget.constructor.attach(view.luminoWidget, slot);
    }
  }

  let solid = "";
  /** @param {string} [drawing] for the 3D view, or else the last one again */
  async function showSolid(drawing = solid) {
    solid = drawing;
    const id = model.get("slots").solid?.replace("IPY_MODEL_", "");
    if (id) (await manager.get_model(id)).set("drawing", solid);
  }

  /** @param {import("./pointing.js").Gesture} gesture */
  function send(gesture) {
    try {
      model.send(gesture);
    } catch (error) {
      // A kernel that has died takes no message. The lifeline tells the reader.
      if (!(error instanceof Error && error.message === "Cannot send")) throw error;
    }
  }

  el.classList.add("rb-host");
  el.dataset.lmSuppressShortcuts = "true"; // Lab's own keys would delete or run the cell
  const table = mount(el, send, fillSlots, showSolid);
  model.on("msg:custom", table.receive);
  model.on("change:slots", () => showSolid().then(fillSlots));
  return () => {
    model.off("msg:custom", table.receive);
    table.close();
    for (const view of views.values()) view.then((it) => it.remove());
  };
}

export default { render };
