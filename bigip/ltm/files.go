package ltm

import (
	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/internal/resource"
)

// The device reads these files line by line, and would take a carriage return for text.

func dataGroupFileRules(k bigip.Kind) bigip.Kind {
	k.Canonical = resource.Edit(func(f DataGroupFile) DataGroupFile {
		f.Content, f.Checksum = cleaned(f.Content, f.Checksum)
		return f
	})
	return k
}

func scriptRules(k bigip.Kind) bigip.Kind {
	k.Canonical = resource.Edit(func(f MonitorScript) MonitorScript {
		f.Content, f.Checksum = cleaned(f.Content, f.Checksum)
		return f
	})
	return k
}

func cleaned(content, checksum string) (string, string) {
	if content = resource.CleanText(content); content != "" {
		checksum = resource.Checksum(content)
	}
	return content, checksum
}
