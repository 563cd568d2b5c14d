package lease

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Record is a lease as a device stores it.
type Record struct {
	ID, Text string
}

// Holder is what a record says. Expires is by the device's clock.
type Holder struct {
	Name     string
	Expires  time.Time
	duration time.Duration
}

const (
	formatVersion = "1"
	longestName   = 150
)

var notInName = regexp.MustCompile(`[^A-Za-z0-9@._:/-]+`)

func (h Holder) text() string {
	name := notInName.ReplaceAllString(h.Name, "_")
	return fmt.Sprintf("%s/%d/%d/%s", formatVersion, h.Expires.Unix(), h.duration/time.Second, name[:min(len(name), longestName)])
}

// Holder reads the record. One that cannot be read has no end, since it may be from
// a later release.
func (r Record) Holder() Holder {
	if parts := strings.SplitN(r.Text, "/", 4); len(parts) == 4 && parts[0] == formatVersion {
		expires, expiresErr := strconv.ParseInt(parts[1], 10, 64)
		seconds, secondsErr := strconv.ParseInt(parts[2], 10, 32)
		if expiresErr == nil && secondsErr == nil {
			return Holder{notInName.ReplaceAllString(parts[3], "_"), time.Unix(expires, 0).UTC(), time.Duration(seconds) * time.Second}
		}
	}
	return Holder{Name: "an unknown holder"}
}

// holdsAt is false of a lease that has run out, and of one from so far in the future
// that the device must have started again with its clock set back.
func (h Holder) holdsAt(now time.Time) bool {
	const clockStep = time.Hour
	return h.Expires.IsZero() || now.Before(h.Expires) && h.Expires.Sub(now) < h.duration+clockStep
}
