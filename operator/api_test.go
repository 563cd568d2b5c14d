package operator

import (
	"testing"

	"github.com/trueup/trueup/internal/apilisting"
)

func TestAPIOnlyGrows(t *testing.T) { apilisting.Check(t, ".") }
