package kit

// Kept returns the tab's one value of type T, for a visitor's own work that must outlast its page.
// It is gone after a reload. Nothing about an account belongs in it: see Form.
func Kept[T any](app *App) *T {
	for _, value := range app.kept {
		if value, ok := value.(*T); ok {
			return value
		}
	}
	value := new(T)
	app.kept = append(app.kept, value)
	return value
}
