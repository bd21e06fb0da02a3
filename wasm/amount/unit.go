package amount

import (
	"errors"
	"strings"
)

type unit struct {
	name     string
	decimals uint8
}

var etherUnits = []unit{{"ETH", 18}, {"ether", 18}, {"Ξ", 18}, {"gwei", 9}, {"wei", 0}}

// multipliers are the letters of "500k", with the zeros that each stands for.
var multipliers = map[string]int{"K": 3, "M": 6, "B": 9, "BN": 9, "T": 12}

// cutUnit removes a unit from either end of s. It returns nil if there is none.
func cutUnit(s string, units []unit) (string, *unit) {
	for i, u := range units {
		before, after := u.name, u.name
		if u.name == "" {
			continue
		}
		if strings.ContainsAny(u.name, "0123456789.,'+-") {
			// Such a symbol could pass for part of the number, so it must stand apart.
			before, after = u.name+" ", " "+u.name
		}
		if rest := len(s) - len(after); rest > 0 && strings.EqualFold(s[rest:], after) {
			return strings.TrimSpace(s[:rest]), &units[i]
		}
		if len(s) > len(before) && strings.EqualFold(s[:len(before)], before) {
			return strings.TrimSpace(s[len(before):]), &units[i]
		}
	}
	return s, nil
}

// cutMultiplier removes the M of "1.5M" from bare, which is typed without its unit u.
func (p *parser) cutMultiplier(typed, bare string, u *unit) (number string, zeros int, err error) {
	unitFollows := u != nil && strings.HasPrefix(typed, bare)
	if unitFollows && multipliers[strings.ToUpper(u.name)] > 0 && !strings.HasSuffix(typed, " "+u.name) {
		letters := strings.TrimSpace(typed[len(bare):])
		return "", 0, errors.New("is ambiguous, as the symbol is " + u.name + ": write " + bare + " " + u.name + " or " + bare + letters + " " + u.name)
	}
	number = strings.TrimRight(bare, "kKmMbBnNtT")
	letters := bare[len(number):]
	zeros = multipliers[strings.ToUpper(letters)]
	switch {
	case zeros == 0, strings.HasSuffix(number, " "),
		unitFollows && typed[len(bare)] != ' ',                             // mETH is another token
		!p.plentiful && letters != "M" && letters != "B" && letters != "T": // which Short writes
		return bare, 0, nil
	}
	return number, zeros, nil
}
