package projecttest

import (
	"testing"

	"github.com/trueup/trueup/internal/apilisting"
)

const (
	module = "github.com/trueup/trueup"
	root   = "../.."
)

func TestAPIOnlyGrows(t *testing.T) { apilisting.Check(t, root) }
