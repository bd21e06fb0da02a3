package render

import "strconv"

// patch writes a JSON array of operations, each of the form [name, node id, arguments...].
type patch struct{ buffer []byte }

func (p *patch) op(name string, id int) *patch {
	p.buffer = append(append(append(p.buffer, `,["`...), name...), '"')
	return p.number(id)
}

func (p *patch) number(n int) *patch {
	p.buffer = strconv.AppendInt(append(p.buffer, ','), int64(n), 10)
	return p
}

func (p *patch) json(value []byte) *patch {
	p.buffer = append(append(p.buffer, ','), value...)
	return p
}

func (p *patch) text(s string) *patch {
	p.buffer = appendJSON(append(p.buffer, ','), s)
	return p
}

func (p *patch) end() { p.buffer = append(p.buffer, ']') }

func (p *patch) take() string {
	if len(p.buffer) == 0 {
		return ""
	}
	operations := "[" + string(p.buffer[1:]) + "]"
	p.buffer = p.buffer[:0]
	return operations
}

func appendJSON(buffer []byte, s string) []byte {
	const digits = "0123456789abcdef"
	buffer = append(buffer, '"')
	for _, c := range []byte(s) {
		if c < ' ' || c == '"' || c == '\\' {
			buffer = append(buffer, '\\', 'u', '0', '0', digits[c>>4], digits[c&15])
		} else {
			buffer = append(buffer, c)
		}
	}
	return append(buffer, '"')
}
