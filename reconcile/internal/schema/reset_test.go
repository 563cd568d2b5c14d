package schema

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func resetAll[T any](t *testing.T, goal T) any {
	t.Helper()
	s, err := Of(reflect.TypeFor[T]())
	require.NoError(t, err)
	var nothing T
	reset, _ := s.Reset(goal, nothing, Resetting{All: true}, nil)
	return reset
}

func TestResetFollowsAChainOfDefaultsToItsEnd(t *testing.T) {
	type chain struct {
		E string `json:"e" default:"on if d=on; off"`
		D string `json:"d" default:"on if c=on; off"`
		C string `json:"c" default:"on if b=on; off"`
		B string `json:"b" default:"on if a=on; off"`
		A string `json:"a" default:"off"`
	}
	assert.Equal(t, chain{"off", "off", "off", "off", "off"}, resetAll(t, chain{"on", "on", "on", "on", "on"}))
}

func TestResetEndsWhereDefaultsContradictEachOther(t *testing.T) {
	type circle struct {
		A string `json:"a" default:"on if b=on; off"`
		B string `json:"b" default:"off if a=on; on"`
	}
	assert.Contains(t, []any{circle{"on", "off"}, circle{"off", "on"}}, resetAll(t, circle{"on", "on"}))
}
