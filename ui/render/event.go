package render

import (
	"slices"

	"github.com/vugu/vugu"
)

// Event is the part of a DOM event that handlers can read, as event.PropString("key"),
// event.PropString("target", "value") and event.PropBool("target", "checked").
type Event struct {
	Node    int
	Type    string
	Key     string
	Value   string
	Checked bool
}

type domEvent struct {
	vugu.DOMEvent
	prevented bool
}

func (e *domEvent) PreventDefault() { e.prevented = true }

// Dispatch runs the handler for an event, if its node still has one, and reports whether it prevented the default.
func (s *Screen) Dispatch(e Event) (prevented bool) {
	target := s.listening[e.Node]
	if target == nil {
		return false
	}
	handle := target.handler(e.Type)
	if handle == nil {
		return false
	}
	if e.Type == "input" || e.Type == "change" {
		target.props = nil // the visitor changed the control, so what was last written no longer holds
	}
	if s.Confined(e) && !slices.Contains(s.typedIn, target.island) {
		s.typedIn = append(s.typedIn, target.island)
	}
	event := &domEvent{DOMEvent: vugu.NewDOMEvent(nil, map[string]any{
		"type":   e.Type,
		"key":    e.Key,
		"target": map[string]any{"value": e.Value, "checked": e.Checked},
	})}
	handle(event)
	return event.prevented
}

func (n *node) handler(eventType string) func(vugu.DOMEvent) {
	for _, h := range n.handlers {
		if h.EventType == eventType {
			return h.Func
		}
	}
	return nil
}
