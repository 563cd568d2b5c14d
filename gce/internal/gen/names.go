package main

import (
	"regexp"
	"slices"
	"strings"
)

var (
	wordPattern = regexp.MustCompile(`[A-Z][a-z0-9]+`)
	initialisms = strings.Fields("Asn Bfd Bgp Cdn Cidr Cpu Dns Gb Grpc Http Https Iap Icmp Id Igmp Ilb Ip Json Kms Lb Md5 Psc Sni Ssd Ssl Tcp Tls Ttl Udp Uefi Uri Url Vm Vpc Vpn")
	spellings   = map[string]string{"Ips": "IPs", "Ids": "IDs", "Ipv4": "IPv4", "Ipv6": "IPv6", "Cpus": "CPUs", "Uris": "URIs", "Asns": "ASNs"}
)

// goName spells one of the API's names as Go does.
func goName(name string) string {
	return wordPattern.ReplaceAllStringFunc(strings.ToUpper(name[:1])+name[1:], func(word string) string {
		if slices.Contains(initialisms, word) {
			return strings.ToUpper(word)
		}
		if spelled, ok := spellings[word]; ok {
			return spelled
		}
		return word
	})
}

func lowerFirst(name string) string { return strings.ToLower(name[:1]) + name[1:] }
