package reconcile_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// holding gives the machines a, b, … one of disks each, beside a disk that stays.
func holding(disks ...string) (stack objects) {
	for i, name := range disks {
		owner := string(rune('a' + i))
		stack = append(stack, disk{Name: name}, disk{Name: "boot-" + owner}, machine{Name: owner, Disks: []string{"boot-" + owner, name}})
	}
	return stack
}

// requireMendedAfterAnyCut applies desired to d, and to copies whose run is cut.
func requireMendedAfterAnyCut(t *testing.T, d *device, desired objects) (writes []string) {
	t.Helper()
	before := d.copy()
	_, err := d.as("blue", anything).Sync(t.Context(), desired)
	require.NoError(t, err)
	for at := range len(d.calls) {
		for _, fault := range []string{"cut before", "cut after", "lost reply"} {
			replica := before.copy()
			replica.intercept = interrupt(at+1, fault)
			_, _ = replica.as("blue", anything).Sync(t.Context(), desired)
			replica.intercept = nil
			replica.given(t, "blue", desired...)
			require.Equal(t, d.snapshot(), replica.snapshot(), "%s %d", fault, at)
		}
	}
	return d.writes()
}

func TestMachinesTradeDisksInOneRun(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", holding("x", "y", "z")...)
	assert.Equal(t, []string{"machine a: detaching it interrupts service (allow downtime)"},
		texts(mustPlan(t, d.as("blue", 0), holding("y", "z", "x")...).Blockers()))
	assert.Equal(t, []string{
		"update machine a remove:disks", "update machine c add:disks remove:disks", "update machine b add:disks remove:disks", "update machine a add:disks",
	}, requireMendedAfterAnyCut(t, d, holding("y", "z", "x")))
}

func TestMachinesTradeDisksThatAreNotListed(t *testing.T) {
	d := newDevice()
	d.put(disk{Name: "x"}, disk{Name: "y"})
	d.given(t, "blue", machine{Name: "a", Disks: []string{"x"}}, machine{Name: "b", Disks: []string{"y"}})
	assert.Len(t, requireMendedAfterAnyCut(t, d, objects{machine{Name: "a", Disks: []string{"y"}}, machine{Name: "b", Disks: []string{"x"}}}), 3)
}

func TestFailedTradeGivesBackOnlyWhatIsFree(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", holding("x", "y")...)
	before := d.snapshot()
	d.intercept = failing("update machine b", errRefused)
	_, err := d.as("blue", anything).Sync(t.Context(), holding("y", "x"))
	require.ErrorContains(t, err, "attached again as before")
	assert.Equal(t, before, d.snapshot())

	d.intercept = failing("update machine a add", errRefused)
	_, err = d.as("blue", anything).Sync(t.Context(), holding("y", "x"))
	assert.ErrorContains(t, err, "left detached from disk x")
}

func TestObjectsThatReferToEachOtherCanBeDeleted(t *testing.T) {
	d := newDevice()
	d.given(t, "blue", pool{Name: "a"}, pool{Name: "b"}, machine{Name: "m"})
	d.given(t, "blue", pool{Name: "a", Backup: "b"}, pool{Name: "b", Backup: "a"}, machine{Name: "m"})
	desired := objects{machine{Name: "m"}}
	assert.Empty(t, mustPlan(t, d.as("blue", 0), desired...).Blockers())
	assert.Equal(t, []string{"update pool a remove:backup", "delete pool b", "delete pool a"}, requireMendedAfterAnyCut(t, d, desired))
}
