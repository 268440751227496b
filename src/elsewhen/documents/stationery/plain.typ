// No ornament.
#import "base.typ": *
