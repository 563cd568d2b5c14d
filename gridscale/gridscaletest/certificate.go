package gridscaletest

import (
	"crypto/sha256"
	"crypto/tls"
	"fmt"
	"maps"
	"strings"
)

const kindCertificate = "certificate"

func certificateKind() *kind {
	return &kind{name: kindCertificate, frozen: true, check: checkCertificate, checkDelete: checkCertificateDelete, fields: named(
		field{name: "private_key", valid: someText, required: true, class: writeOnly},
		field{name: "leaf_certificate", valid: someText, required: true, class: writeOnly},
		field{name: "certificate_chain", valid: anyText, class: writeOnly},
		constant("common_name", nil), constant("not_valid_after", nil), constant("fingerprints", nil),
	)}
}

func checkCertificate(c *call, ch *change) error {
	pair, err := tls.X509KeyPair([]byte(as[string](c.body["leaf_certificate"])), []byte(as[string](c.body["private_key"])))
	if err != nil {
		return invalid("leaf_certificate and private_key are not a pair")
	}
	digest := sha256.Sum256(pair.Leaf.Raw)
	maps.Copy(ch.next, doc{
		"common_name": pair.Leaf.Subject.CommonName, "not_valid_after": timestamp(pair.Leaf.NotAfter),
		"fingerprints": doc{"sha256": strings.ReplaceAll(fmt.Sprintf("% X", digest), " ", ":")},
	})
	return nil
}

func checkCertificateDelete(c *call, o *object) error {
	for _, balancer := range c.all(kindLoadBalancer) {
		for _, rule := range as[[]any](balancer.fields["forwarding_rules"]) {
			if as[doc](rule)["certificate_uuid"] == o.id {
				return ruledOut("certificate %s is in use by loadbalancer %s", o.id, balancer.id)
			}
		}
	}
	return nil
}
