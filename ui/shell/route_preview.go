package shell

import "throne/ui/throne/calculator"

func init() { routes[calculatorSection] = calculator.New }
