package tfprovider

import "time"

// SetPauses shortens the waits for the end of a plan and of a burst of writes.
func SetPauses(planning, burst time.Duration) { planningPause, burstPause = planning, burst }
