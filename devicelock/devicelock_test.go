package devicelock_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/devicelock"
	"github.com/trueup/trueup/reconcile"
)

type device string

func (d device) Address() string { return string(d) }

func (device) Driver() *reconcile.Driver {
	return reconcile.NewDriver(reconcile.DriverSpec{Name: "acme"})
}

func TestSecondRunWaitsAndIsToldWhoHoldsTheLock(t *testing.T) {
	t.Setenv("TRUEUP_LOCK_DIR", t.TempDir())
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	release, err := devicelock.Acquire(ended, device("a"), devicelock.Options{Purpose: "first"})
	require.NoError(t, err)

	_, err = devicelock.Acquire(ended, device("A"), devicelock.Options{})
	require.ErrorIs(t, err, devicelock.ErrLocked)
	assert.ErrorContains(t, err, "acme A is locked by first (pid ")
	other, err := devicelock.Acquire(ended, device("b"), devicelock.Options{})
	require.NoError(t, err)
	other()

	second, err := devicelock.Acquire(t.Context(), device("a"), devicelock.Options{Waiting: func(string) { release() }})
	require.NoError(t, err)
	second()
}

func ExampleAcquire() {
	release, err := devicelock.Acquire(context.Background(), device("lb1.example"), devicelock.Options{Purpose: "deploy shop"})
	if err != nil {
		panic(err)
	}
	defer release()
	fmt.Println("no other run on this machine works on the device now")
	// Output: no other run on this machine works on the device now
}
