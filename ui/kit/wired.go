package kit

import (
	"slices"

	"github.com/vugu/vugu"
)

// Wired gives the component that embeds it the App, before its Init runs, and ends its tasks with it.
type Wired struct{ App *App }

func (w *Wired) wired() *Wired { return w }

func (w *Wired) own(task *Task) *App {
	if !slices.Contains(w.App.tasks[w], task) {
		w.App.tasks[w] = append(w.App.tasks[w], task)
	}
	return w.App
}

// Destroy runs when the component leaves the page. A component with a Destroy of its own must call this one.
func (w *Wired) Destroy() {
	for _, task := range w.App.tasks[w] {
		task.Stop()
	}
	delete(w.App.tasks, w)
	delete(w.App.forms, w)
}

// Wire is the wiring function for ui/render.
func (a *App) Wire(component vugu.Builder) {
	c, isWired := component.(interface{ wired() *Wired })
	form, isForm := component.(AnyForm)
	if isWired {
		c.wired().App = a
	}
	if isForm {
		if !isWired {
			panic("a component that embeds kit.Form must embed kit.Wired too")
		}
		a.forms[c.wired()] = form
	}
}
