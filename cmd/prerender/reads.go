package main

import (
	"encoding/hex"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/deployment"
)

const placeholderSymbol = "PLACEHOLDER"

// alwaysDeployed are the keys of deployment.json without which a page reads nothing.
var alwaysDeployed = []string{"multicall3", "poolManager", "registry", "hook", "launcher", "lens"}

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

// firstRequests returns the request that opens a route, once for each set of the add-ons that it can ask, the fuller
// first. public/ahead.js sends the first that it can fill in.
func firstRequests(route string) (requests []string) {
	omissions := [][]string{nil}
	known := append([]string{"symbol"}, alwaysDeployed...)
	for _, match := range placeholder.FindAllStringSubmatch(firstRequest(route, nil), -1) {
		if key := match[1]; !slices.Contains(known, key) {
			known = append(known, key)
			for _, omitted := range omissions {
				omissions = append(omissions, append(slices.Clone(omitted), key))
			}
		}
	}
	for _, omitted := range omissions {
		requests = append(requests, firstRequest(route, omitted))
	}
	return requests
}

// firstRequest comes from the real page, on a deployment of placeholders: {symbol}, and for each contract that is not
// omitted its key in deployment.json, such as {lens}.
func firstRequest(route string, omitted []string) string {
	symbol := append([]byte{byte(len(placeholderSymbol))}, common.RightPadBytes([]byte(placeholderSymbol), 32)...)
	blanks := []string{hex.EncodeToString(symbol), "{symbol}"}
	file := deployment.File{RPCURLs: []string{"https://rpc.invalid"}}
	for field, value := range reflect.ValueOf(&file).Elem().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if address, ok := value.Addr().Interface().(*common.Address); ok && !slices.Contains(omitted, key) {
			copy(address[:], key+" is a placeholder...")
			blanks = append(blanks, hex.EncodeToString(address[:]), "{"+key+"}")
		}
	}

	asked := make(chan string, 1)
	v := open(route, file, func(request []byte) []byte {
		asked <- string(request)
		return nil
	})
	defer v.leave()
	return strings.NewReplacer(blanks...).Replace(<-asked)
}
