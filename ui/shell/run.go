package shell

import (
	"throne/ui/kit"
	"throne/ui/render"
)

// Window is the part of the browser that only the shell uses.
type Window interface {
	Route() string
	On(eventType string, handler func())
	Listen(dispatch func(node int, eventType, key, value string, checked bool) bool) error
	Apply(patch string) error
	SetTitle(title string)
	Focus(id string)
	ScrollToTop()
}

// Run shows the site and keeps it current. It returns only if the document can no longer be changed.
func Run(app *kit.App, root *Root, window Window) error {
	screen := render.NewScreen(app.Wire)
	typed := make(chan struct{}, 1) // a key that needs only its island drawn again
	err := window.Listen(func(node int, eventType, key, value string, checked bool) (prevented bool) {
		app.Locked(func() {
			event := render.Event{Node: node, Type: eventType, Key: key, Value: value, Checked: checked}
			if prevented = screen.Dispatch(event); !screen.Confined(event) {
				app.Redraw()
			} else if len(typed) == 0 {
				typed <- struct{}{}
			}
		})
		return prevented
	})
	if err != nil {
		return err
	}
	window.On("hashchange", func() {
		app.Update(func() {
			root.Open(window.Route())
			app.Focus("main")
		})
	})
	for _, comeback := range []string{"visibilitychange", "online"} {
		window.On(comeback, func() { app.Update(app.Refresh) })
	}
	app.Wire(root)
	app.Update(func() { root.Open(window.Route()) })

	for shownTitle := ""; ; {
		draw := screen.Render
		select {
		case <-app.Redraws():
		case <-typed:
			draw = screen.RenderTyped
		}
		var patch, title, focus string
		app.Locked(func() { patch, title, focus = draw(root), root.Title(), app.TakeFocus() })
		// Outside the lock: changing the document can fire events, whose handlers take it.
		if patch != "" {
			if err := window.Apply(patch); err != nil {
				return err
			}
		}
		if title != shownTitle {
			window.SetTitle(title)
			shownTitle = title
		}
		if focus != "" {
			window.Focus(focus)
		}
		if focus == "main" {
			window.ScrollToTop()
		}
	}
}
