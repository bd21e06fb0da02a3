package weburl

import (
	"strconv"
	"strings"
)

// Unescape undoes percent-encoding. It leaves a "%" that starts no escape as it is, and returns valid UTF-8.
func Unescape(value string) string {
	var plain []byte
	for i := 0; i < len(value); i++ {
		c := value[i]
		if c == '%' && i+2 < len(value) {
			if code, err := strconv.ParseUint(value[i+1:i+3], 16, 8); err == nil {
				c, i = byte(code), i+2
			}
		}
		plain = append(plain, c)
	}
	return strings.ToValidUTF8(string(plain), "\ufffd")
}
