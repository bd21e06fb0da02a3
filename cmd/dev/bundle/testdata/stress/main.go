// Command stress uses each part of the runtime that reads the function tables, and prints what it saw.
package main

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"sync"
)

type list struct {
	next  *list
	value int
}

func (l list) Sum(more *list) int {
	runtime.GC()
	return l.value + more.value
}

// descend grows the stack, and collects garbage while only its frames hold the lists.
func descend(depth int) int {
	onHeap, onStack := keep(&list{value: depth}), list{next: keep(&list{value: 1})}
	if depth == 0 {
		runtime.GC()
		for range 50_000 {
			keep(&list{value: -1}) // would overwrite what had been freed wrongly
		}
		return 0
	}
	return descend(depth-1) + onHeap.value + follow(&onStack)
}

var last *list

//go:noinline
func keep(l *list) *list {
	last = l
	return l
}

//go:noinline
func follow(l *list) int { return l.next.value }

func recovered(work func()) (value any) {
	defer func() { value = recover() }()
	work()
	return nil
}

func tooDeep() any { return recover() }

func main() {
	sums := make([]int, 4)
	var group sync.WaitGroup
	for i := range sums {
		group.Go(func() {
			defer func() { sums[i] = descend(2000) }()
			runtime.Goexit()
		})
	}
	group.Wait()
	fmt.Println("stacks", sums)

	fmt.Println("panic", recovered(func() { panic("plain") }))
	fmt.Println("index", recovered(func() { _ = sums[len(sums)+1] }))
	fmt.Println("indirect", recovered(func() {
		defer func() { tooDeep() }()
		panic("not for it to recover")
	}))
	var nothing interface{ Sum(*list) int } = (*list)(nil)
	_, isRuntimeError := recovered(func() { nothing.Sum(nil) }).(runtime.Error)
	fmt.Println("nil receiver", isRuntimeError)

	method := reflect.ValueOf(list{value: 1}).Method(0).Interface().(func(*list) int)
	made := reflect.MakeFunc(reflect.TypeOf(method), func(in []reflect.Value) []reflect.Value {
		return []reflect.Value{reflect.ValueOf(method(in[0].Interface().(*list)))}
	})
	fmt.Println("reflect", made.Interface().(func(*list) int)(&list{value: 2}))

	panic(errors.New("last words"))
}
