//go:build !unix

package cost

import "time"

func cpuTime() time.Duration { return 0 }
