package lists

import (
	"runtime"
	"sync"
)

// Spread calls do for each index below n, on all cores if there are many. A share of the
// work that panics is done again by the caller's goroutine, which so gets the panic.
func Spread(n int, do func(i int)) {
	const fewestPerCore = 128
	cores := min(runtime.GOMAXPROCS(0), n/fewestPerCore)
	done := make([]bool, n)
	if cores > 1 {
		var shares sync.WaitGroup
		for core := range cores {
			shares.Go(func() {
				defer func() { _ = recover() }()
				for i := core * n / cores; i < (core+1)*n/cores; i++ {
					do(i)
					done[i] = true
				}
			})
		}
		shares.Wait()
	}
	for i := range n {
		if !done[i] {
			do(i)
		}
	}
}
