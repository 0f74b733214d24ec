// @ts-self-types="./quantik.d.mts"
/*! quantik-tablebase: perfect play for the board game Quantik, under the no-repeats rules.
 * Quantik is published by Gigamic, and this project is independent.
 *
 * MIT License
 *
 * Copyright (c) the quantik-tablebase contributors
 *
 * Permission is hereby granted, free of charge, to any person obtaining a copy
 * of this software and associated documentation files (the "Software"), to deal
 * in the Software without restriction, including without limitation the rights
 * to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
 * copies of the Software, and to permit persons to whom the Software is
 * furnished to do so, subject to the following conditions:
 *
 * The above copyright notice and this permission notice shall be included in all
 * copies or substantial portions of the Software.
 *
 * THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
 * IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
 * FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
 * AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
 * LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
 * OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
 * SOFTWARE.
 */

// A set of cells is a 16-bit mask, with bit 4 * row + column. A position is eight of them: the cells of
// the mover's four shapes, then of the opponent's. An action is 16 * shape + cell.
//
// Nothing here spreads or uses a host's globals: Babel's loose mode gets the first wrong, and engines differ.

const SIGHT = { "elo-400": 0.0, "elo-500": 0.23, "elo-600": 0.52, "elo-700": 0.89, "elo-800": 1.37, "elo-900": 1.72, "elo-1000": 1.98, "elo-1100": 2.36, "elo-1200": 2.85, "elo-1300": 3.39, "elo-1400": 3.8, "elo-1500": 4.23, "elo-1600": 4.69, "elo-1700": 5.21, "elo-1800": 5.62, "elo-1900": 6.0, "elo-2000": 6.46, "elo-2100": 7.0, "elo-2200": 7.45, "elo-2300": 7.87, "elo-2400": 8.29, "elo-2500": 8.7 };
const DATA = "UU5USwIAAAABAAAACBoAAGA+ByDXcYp3IDUGAYxgcD0gJ1ZgQGOUY2dQzgAOYC6mcFpYD4D1BwULNbZgCNgB6XzDDEXQB3izwCCwDzMDvk4Q1QASZWqgrFpZB1UeNnSwGAAMBlWxhvDkDoJmaM1Q/IhtADAJwyjHBwYIfgtQuTReXXHw8AACXndH/dB132VAAAN/A5xeQN0X1E4NPgA1AGlAtIBgcF1DBWO0jBB9twb8ENMw8HArUGVs8MHgNwYpYG3aMRJVYMDwAgAMjwEfcEZoVVFAZQsKztSXIXOHQhADC9NeMhshNLiJJWkJJ44J5HUukACDZuBMEECslC4N0GPQJgEVbjUB5DQXMwQHAnhQgDF1ptJQUABBXggD8jHRIb5aZ2FTtQQgNg9gFNSleQCHB8AwQxe0UwfwsBfA50IOxyI0QwZw4J/dkIZiACcBBFlvtgMMIDlyTbDNZEBk4FoAhmDHByBU8fXw2oJA9V5jlQAgASaQExoQAAHQAio1WQy0EBRTYwUPJFkFcGgLAABPAxZHQDArbKB11aY1Vl3pVEV0AwQTZoBgcGAgJwlgWhhKMxuRBwIEnTEA0HViLnKAUDVp4eMdLeDBEDaDWjB6YsEtzFc1xuKbJQNgMnB+VbBIBacAKGASI3AV8PhuDQXjOTBr5YJ7jgYFtj5GMALT+wIrGwP6Bw1Gw2ALoAgGtAvggQRy4GFY4jDQOwTnFZMBKIlQ4BEgANF1MDHgCigT7BcAQF5jU2UBYKAAizUQKGXkDCVQ5gBoZgBgWwDgISUxPMUDDA0CoCB5NQATNgUwgMC2+wFeXcdQa0cDifAB2g4Vmc1VotTKAJ0ABPmzcK8BcN6QBHCEZFLmMIR7UAAFMQArUKkp+3NAJbgODZajB7G9BgBZBlgm4gXQFvv/SdFTY0BsaQVXUNRW0LizBARKYYz2SVN1AABQfB2aAmY3gHjWdTjgtDdQCGUABnWvTDB0KAsIEgQABtcDA6BvNddQAOZGDI1frCAABmAFAnsNAfAgMBFwwEAVBgcDDGKuOgVzEVlQSgoEi1RgBSYO8jEwB5ALWQsCUA40hWC1BinAdAklxWQwSA8wsGVKgNXDpCQlcAPFB4gOsFBGO45mGPBE5OYAE3JQZg8FEE5gsvuPYAQGcgAQYCzgA9cRDkowXEcLBzBZ4bWJI64zBB85RwELUAhgBWPUe8IRUDcGH1sLQoY4TJHFRkYJfYUkKWIPZAFil3JgBgAGIgUAsA1gZGhgBXEQB2IAsGpqDQhPUHRgeoFT7ClABBzRMGUBENBxaCmhUPkANT5QUMFDwAYEQw8wABAAAcPBygTNBjlI4H5qJgyd9lUfAkUHfNJab0UmQANAa8FwDgABbxm1hvp2gEgABEAEDTUGKQoLTnXbtgY/hXQD2xGncF5tcwVWaLsHAnc29Ase3UBUWhVB2DcPWSZgKVAWk3OddNezZFcDdgHnYIAXYQBGBDQNwJQLOua9CQ4QAT86DEFVAAM28HUGQjZiENNQbwIwBvioUEAHQw8JM2ij6DBsYAOTn1b9qARKkKel4JX8ALLwVIslc14vDArqAmg38gHA8AduAAIS9SFA9RkcVgQgdBaVUAAx4QdQANEwMANeC14MwDAADDCRnvAgKoQP+dCP1Uk0EAUAoDZhQGZKY14Cp8MB+jUAQlBA2wUHDMQEmPsg5kHAkTNkH/8EogAAPB0qBj3xXgrldTYAIHBQcoAo8JoASKOwBXZGbl2gBAALgEACGwBRh3AGNQSADscgCgUA6tAA6DNQRBcDsGleNQZRtACAjXAG0EAF9UdwV/cF1KsbAAo9kENQIGAFQ2QA4PNHWZ8BmjDjRYHwlMBjOK4qBIACMAcdBWFw8ClpVgXVcA8RAAYCbQgADPagALSkT2sT1WhgBQDANCMx8OBFZmMKVAkARxRtBXKEZnAAUzRp0yb9stAEkgZ2ojHscAg1AkMFFPCADmBGU2ACUhYAcCsGxmBgIQEGIBsY82AEAQ9uX0AMhoPw4Vm40ABaoBw40GAEFyN+klpQHs2Ac2LTCMQ+cLQCJZc3FpUlBrCJNzBgvgIhQ/xeCBBQwAwHDtaSBXENCgvwCgmP8QCCIAVKB3hCBx0FcaAnAA1gsNwzQAAMAAvTtAbwAkEwHl/XshCWKA0byABdtytDBtNnIGoARwoJIWQAUAJAgJEUdnoQZ0cFuTCAJg60pOevpTbSlVDOwAUEAPaXE4kCAfAOG1ZYCohaZAoGUA5QsHZDVjWiVgEAaMYNMwPVCjAj02t31VfUQE4CgA0Hc7V8SAZApyfYAPXU+GAJoHs35PRga6twpgWS52MA42BLQFcEENjAVzj2ADkEk/IiGEYK+XQDADJTBggTYDDXBLBQJi5PFPIJMQMJY2AH2wKHAAUXBgAHJIk4IA87cPARV1QF2s4GYHMwZVMGImdlfgytrrCgGhrAAAHTAwNQbyY1nWQDwdXgyiNFcgAOxg7wRgFgcoJhB2VLzQKyIOblUHB1C5N87zvGBr3QrcwCwA81pJBA5gkT+wDGO29my0l6NCCF6hwgW0Iy9QAwcD8FAQAeQlbwOxg1YFgPGM9SPwX1MjQNYGAWDgdKghThAIdXBNCwNFMAFkGX9hYmhnEW2cjaYtDQBAJMUUvF+3XRwHYX7JAzAwCjJ0XQfFQykFbW43Ak9mM+B7AgsfUGb1UAZMRsL+57UALAVRDtMDDMFwDwL3ElAAZ7AAJQAEAP3gE2OAcDxPzjVgMlUQBLaAAB7wAAer4I6AgCxmBsAxtWQrdQNHORUEMAUA2QAqRDSkAKzaQlbrc2MA5JJ003Z6UEw1Dlvw8YbppL0CBoBrAjxD+A+VMiNApgj0ugAGeiU5cAYWTrUBVskC000IoFeHZTB1B5R0dNBE1XBwJHCpcCAMFfgEkDBXx6k4N2YAAGFcLAInacjpAL4LACDDBZKzPw7TEA9SVg1OACdbdR1RAMgwUWTNAyhVEBFec0cpNjCo4VsRa3YWBDAJaeR7dgkBWQOGTYMgGATjdgIwNjGUIABfaGsFAAbMMg6QKbYAgADwCuVZIDhgh3ykQF5jUBMkXFAWF37QkkkEmg9iDaBgjV0AQAZS5HV/oJoGRHHOeGZy1QANN/gGI0PxxQMTBg4CwEAgXjSV43GVQAvgJw5i0IVgNQUAAwfA9XYCQQC5A1VNhSgPAABw5UIOAm51BqFJAZiHUAUxFw0ApgQlhlxAFgBpdg4FgA1nyGkAdcLHA8YOBAaD4DFXBwUWBAVwQGz0AhJ1ABAmBACdJjCQfg8hdxVB/QApN7Z2B+lvzlUCaeBnut0UzKggiX9q8QdQYIcOYAZrCWVWFnGDadYQIUBTHKYDRAcFUI6g4QjjjsTeANAswDAG8MLsYmQobjP6bHOtoGmNOQACAGXBswYhJGciQFBicCoIAGwSkHEAMtlQZ0sQL5D2AlDHV69vpxyEBOOupWcuZZ/wQaBHB28BpQCOZAD4EDMwMDYIUOgDcEwD9ABzJVX5AGMFECUZRh9KOg4As2BgflRY5mq4BmFhGwUwuzELCGxQxQAgMGpV3GRwYHCRcGIGamAK41CwdIHyTq29AeNAYAJ9EHswA6AHAZeUAIYNA4JUd9AhHQAAATB9calIYB9gr0HZZDQQT8FkHVACQBPnalDA7qVC1TcAeTAGRjAOBpuQX2UBCzsPA/BGDeCwDyAEXwoHAGU0oNUHtwBpkVSUAACigAjpDkAk1dyw6gekmjFgpu0wbTaaWALmAGUJJWQDAnj21wwGDzkuBwV/wAdkBz8C8w4QAHzgAHCDkEy+dFgP02o8WX7DYV5mpXNTfzYWMFKxnhWSWGUlG8ANvQZ2YA4gDOAiBIRoMoJTLbkCegwFVQA+FoAnVUMzKkCAglUFAgsFBQCXCFAIQRLwsR3nA8UMhEoDEs4F3CigDsdNHxAXr7QFNQ0RxXR8ZjBeoCSRhnha6kcKbd0EJrr3JfCQliPgkrSuFAdTJJL7cDBAmiQAB+CgJVYG40mFSDzIAAlGMWBgAjNrc0NlOgQjYMJlE/0D8YYBUuAGYFcM9FlUAdAwAJ1fU0MAQGAA4X8mJQ9UYyoFQAgjK2MRtw9LkACWUFfccAZor2A7GiVRACVQ5tcEADqzUwV6BiQkEKCnUVqgdGDPK2AQdUZgDHUNAEVRlvINUHR7oAwAeUBSxFuwqXEC+cArBdcwP3fghKAOCcBSCDoN6rtTAKAAwBEk2MMIWFd1VGoGoyMKAM8ATVC0RlAAQNomUABsGuF6QHV5YhAPaas1GwbMoAH0WedAEBoAUIKmVOf04cJwRUFgFOD1uTdL4fcI3HSAkqUExcEDcJdER1CI12BPWVPGBNAAECKyZuWTWQJgRGALMGFoVNQ5jWIFL+JgMKkHexCpgAd+EAoQPOBiQmadMDZg7O5lYJADIAqEMCYXCiOECO39JzSlAAXFCwow8hXWQCaw1J/X11ayIABgUoB9fDBX6YUDRnRapQDABTBPehVlBQA6FUBEAMMyB6MnawAjnQSHNsNvvNwACnV7AEV3DwBcv2KAU4QGDCLQ4EP9AMIhswxQU71HQHBNAAWkXgCQJwtVSSt1AECgM9XAIADdAFphALk6B3HoDxUDBdmQMKADVWNAAWb1BjdQfENGDA0nDwYCEOi+9Jthp8AgAQDXh/YAM8KvcCNqYlIFmQUEWVEnKCxQcAVgUXWQah9UYAfwIFCb0wm1q0i+AA4bgAAmAKG6VTCTYDJAL+RLVsAM5AEAug8NDgAEDgMJVUDiMwjwDgRgb0oEUyBgJwYWv4YAAEZQV1ARZeXbJbDcAbUiPFRGC/AAA/AXNMBMEmBeRwA3ANalNy4zDlAnISwAMPgAIzIABUw/AE2L4sAFlwUAoKasILe1IKhk3ZBgXLxXYJYFACAMe2AswFXgejpT5QU0VEcPbl25/QCgB2JuJjJC8NlSswJDeAciBUkpE1YBMCQgBJARAGAwHNigWAALhQAG9xAF8QMDs42F4DkLAXQHOKdcFA3zmwAVQGnSAEgEdxVAcEQCSAUACGvErAmu13doOHAADQMAs71HU3BBDTByTzCuDzPwjFnrDQsEB3MG8GBA114QoOwGAlYEBgAMmgAEYbEMYsUwCf2iL+CdZFMgVgCcs8qzBqCG9NgN3P1ZUQhwpgd3VwDQYCKhMAUBWdBCJ7IQ421aAgF+ZwMBZjULlIsAR05EQbhLDqUAzFYjOQADIvCvllAgCrxr1jcFDw0mUTSyQAjgixAXVPC0UFZX15QZQAf2AAAG1Rxf3yIEBXbrUGAGCQgwEAB3ZYVtUDMADgIMF1hRoBfSp8AjpBR499Bj8Kljg9Zh8WBQfZ9Q8XAPII4iRsDAH/AKML4A0INgAIwC8IDgEzY/NldSDg4g8AAQiPdwA6RQZnBBDWClwH8mBwcGQCcA8CcER/4HYnMwRYwJEgHAYDgUAlMP7mUwNrAwE7exAN/xN0RVJ+rvIA9wBz8QY/BismOKYgimEBBQ2QHUBc8AvikJkCUDcqsDazpgBj8y0CdlBDYA5XUuTGDHAJIGZo4aD0APgAWDkBUECtCdVwRH5QY1cAYE7MVgAAkAWQBzYPYBoMFBE+ZTDgvcYOO3AVNfB6N8qL4mApRdYNA6WhCaEzowxeNwANUgaQAepgMlx7zg8QByowPfEGCkcPeRVQAMBQ5BDHIhADAITB6woSV3VHYFALehaoBlWEEwBV0ENDBlxhLoUmoFV+EQCbUB8AC2Bb5ATSYPqcDy4JNGEAVFkqbAOT8V8BgwXncQACFDJAkHGvqlUPjrMJTwVAAjABpQZaABcDQgJlRBgAs2MEs6V5ACAi6hAGfgMJdAVFABaVfACRAB1FJgCASAEHPpGIxm+F8BAXNgsAdjLQkCAAD2kmME8xCFbNsgPyAGD1DOZTvqCFG6v0D0UN5UVC9SCmkkCgwRRnAIem8weDUCGgG2AAZGsgrSkiDm1T3nQADgYOB7NACwBoqSM55ywLyFDAJzWXZks5XDAEZBgLsEB7/KBLQTBje6MM0IWExJdQtawA+jYAsQBSJgYkAEAACCAgAAdwVSNlB0CyOA1jNYShb81XtDkZ0w91zwIUBuCgUwvSosAkLUXwDu62BnLHHBwFAGExBlAFAApATRBMjAFkRlfDQQY0BoRaIj0nAHUwwlCS2yFSWkcAECDAEeQwQG40AMCQYQ6QBSUIDU7TfRANZCBAACBQB2AwGmA0CjSwAta5aXwwIEOnRADgfdB2Cq5hAoLhE5ZgAMVHBdD1UAYDtVsFQKYwqeLQIAdscEoiIODAJcYhQHahLCUFXZY18GAR4NRKvlLAYFsCTkfpFjAjpAwId2CN+2FuvQJGbjJubHKzdhs0ZIYAfeQHFFB7SiQNYFY1QjpwA3D2NA1ABMkS8OkQhA1OBxCUQzZvACVSFYIbMA4JyaowYFIImATQErATIDHVHwGQN1BU1t0IcHbOkAZzoHSt8T4zBeMnyjUAB1jWMDX2B1OHA+dlOGAJXygIQdSxQAt6ANLXJcpkB2XWVs/VA5AGkAO1FNbz4DAAcEQNtQI3QAc+x2ADOaAL0gikQCRkZzQPYqaKQAZwEPEyUCdR4MsFhBRnQBDJQ5ByDR5gFjoCBwBwYClzdQxA+rBr7VAIxcCrVgcAoGBoNtIQC6Y1rFPABHUDzyndV4ddXaR7A1dGUAVALAIIYIRof5NQDZcqCBKQM6EFwgxgJGoEd3E1NjmlYLICFwWoQHCAUwRRAOMBBA0AA8llUA0LkCxwcUDwKnMlmF2pssAQTQQKfxJLCBwAyvA11KBx+AmkC6MaUhBQwAAEXSQGAOURdQhh6+gLAAVA5WGjdDAHFmJVAAK1DDQObokBlFAPdFKArQ1gVORwcJNxUzOpRDNpFB3Q3lkAYDQAWWWnstYBA+W1vBEAAGBbwmg9CjAPBzApQwDtY+kXWD2p5TAgoGgADyF/DQ4DPw5wAAqQJRJqBAekwLDzAQDyIwcLf9AQZQYExWleoCU6DloAkvivKB9WZkQBBQLwHAfEvA0o8giyBqHrfCdZYHRQCMUeeE7QjzIQwWYoMATQICyeS7oE7DcrYADeYVB02RI7VcYAgFpgQ1RzUQJh/cEGHTPW7pYLELYO8AZyRD4EAlBVBVqg7HUjZjQw83CiQUA8Q9I7BSBgZLyTMFAH8ASzDSEA1QwKJSC5MF8w8FUzEDPUUAgJJmQy4MtA6lgNlT5AeAcBJ1VA5g+yVT5gJIwPbSezQAnZVhUAwvg1gEYdHT6Ec0HxAjr05RgQ1AQCAL+wJACUEgfG9w3wNQYOwzgV1gQLgW0V4OACApeTvAYbZGCBBgoDMQQCAGDIIfAAcAPGRzh2M9PjLcf2g/wFCPDNBH1mBXvi1HAjoZZpgGSwAEEDFdAw1QCBiwAmtYMLRwJSwskQQAJXEFYACmpnFAMwYIAJCkI+PPD0J/AWb2B3sAATFxM3OHM1IFcAAFJidUAwAQnDDwNg1F9GUwFwoJ4H2mQ3g5HXAICwCFzQahJlb6hl4KYTwAPGINzwAjceMAIEowgBYLOvMAwgZlZJZItjXWEM6FDgoLVwZANzR0iw7FLAYPSCUBFFwBJgUAMwBBwE8OelhzQGM5UHSX/doBAz4mAD0IDUxEDKDlBvwCVMoFZA4jA7JCNLsB9fOGyCqaCuHfBw5gDXoYAAxEs3AAzgexdAsAYQIRK1qgsCq3aVcMdKQDECVxQLc/UAAX6GEA1vC+PCDzcHcQXkjmBi8NUIF2CzKAdFSvNDDQUwgD0KhwFYyjYMAHVCUJJ6r1BI9lYO8AAAtlCPbOERgKe0YtYhMNcpEYCNA4B3nQYm+/ctXvFHGAaVagHx/SZiBQFODjK5ADCS8kAhCzit0EDAd1MHUxUQOLsF8BixMAvnYApxGtAzBtAOAAQACmlkUyAxBeIXCSILOtAgwkiXEGVqM9oAAwJs9S6kApNkfJC0BHAFMg1sTSNaALxwzzaQMQ1QBUjloAaE0z4yQAA1UADDJwAAZQhoRzA1AlUGACQLIKxERV0wBsD6BQAAuABctgwG8iQq4wXX0AAwoB1AAHuyfiAZUJBV0AU+AUdUNj8wToZQBRYAA41CpmBi0ExnI2BvXA0Am7olAOTkMDgAA2DyhQBQCQEwCBAV8gBCUO4LIGDnRaBXBlBX+3wnAEOCJX/jAQD8wAXudAYAA2ZngGFWODCVD1CWllhTYOhQAQ9uCjwJB3z3CDs+T3XR4megICVVzE+PuxsBAffwWPCmDlEgAQKi8wgIYioFEA1qbJQmgAcDALIGAWBxmAsF8QlAC2AIw6Q8cFlUa00xJQuwEAwCQKIjIOenujJVejOwO3C2QVszVAMS1zQkGhlZ/lYK+uYwUMdWFZLgD9DQMsWvkgUzUABRALbicDYwLhWP3cANDqWf2AFw43MISzVdyDCBllsEDLRQ113p2yYANSBLVlB2cYi5k5LAB1Qg/XWHanMAULA2bUIELQgBiQhW4AjeBWAOAQmG4XRQBQEkCCZKsDgA4AICW/Z9dj9lxQUZBWfT4AYUwFdcBRHccBsgqdIgSgtG4WAIAVhqoCXB1HXlIwYA0FAEAMxhoRBLYHMMCBT2aNEoURLKZpxAAKRyeABq/tVoRQ9UgKcRZgUBJdBsQAANkRAhFhARAAQ7CbehqAAKlwtQ1w43QDXsaASsx4TeT8wPYD0e6WsI0GIVFCRgwBCR4rZAVpTE8zBRsOAuVd4BBRQLDWANDBRwEHAKCEFWSxB1Z6UFDQVKoEFQrCHP9ASfKSYAhXZzAAcvIPAaFgCmAPV/kuZEUgUIXmMGA8RhYA5DQRMwvwXSQQGhAMYAiDWAwCEGcyY7BDcWcKHDVHeksqAlPw+kkXEB5XAE4ABiBZB9YKAuZY9ppwAAWlYBUgv6BmRwBC1LMwh4QmFgoQdhBTAiDnMAagDAQFAMBgJpWx0jZwRg0NAAYVkNv2ABFwcgZtALkwoUDtfmeH85C7D0N0ENJFhTGwY6A+kODCUusACUMAB2EFNmAGSqUoANAC7bj2EMJWQgZgV8AAXQSmEFUMa1YxsBAAcH57N6AAVxENFAFQYwMFWwqcsvQ+UntTWPCVpjb98Q4lNjYPJAYgQFlW0wDoD+zQCEDBvAA1wCQFEudA03BhdjqlQAoFZQYqAAIE1w8LYAVRpdzdSRAAULsRAwNgNYVABwAGDUD2WBdxBwMNcAMZQMclYEPw3RfBC/ACQi1XUAomApWRHAoOcy0QAAFzaWRTawJJnrZITQwQ8FpQBVAB1v9uOJtqEwIAVgHgYDSsUAyhcgBXrwpbAK2BlWhc3wQPBw8wDD8Y9VBL7vJLBQsyAQwDAHEDaULABTmUcg0xRzJQA1I7FjUAi2dTMCADKtAE0IKXDFcEAJwwMlKvWrMiAxZAoLszOrewMQg0NuACdQDMCzdSrAAboAPNMAQ8emkF02BBcIpgcK4AKcZ/PmBFB0AgMPMNLQTOUADgQ7LSCWANTqAEAUQ0sA8x9XwNkSMLBTbVCXAAWGEAAP9oRER0kO3KOnIQJQcQADUAgEhgADYOPwBVVQQPLwBWXH0gQKERAuWbCjMVBROwAJT0BjwABywDwFrwMG2YEDFmaKhQHcFAUBBjAFONvzM/AMDlNQSSZg01VgQOsDBwJk+IMAxV9rROIAdUrgM9QEAHhAhuilYuoIvAcCAQhkMAAIB2fw8HVFEhSAEOMUKOTKYAAAd/p6ABcDCycFhkowczkwAFA7NUsAA42vdAC2MhcAvQDhNgcBdfIJACDRcTtTDtP0D3AAU6sHMAhkOlXofTWVLJWgBySAsKQAlA8sAINgBuBwzQaFIAsA1flVBJAkcjkKD9BQYKUAoKkLDDAwBHBACk6eUDgCBTLAjRADXt9nMChgf2RwekzzMABiL9AlcAGsAAqh9AA9AQVgBGNRBSgAMCdQUFVw6gAFUQAMZzaAgCAEDm5bJGBLheAVzQhgG4npXxZxXgQYtAYslAbKQX0V8SwBH2krnkQAUQUFl4yOxhAOTiDA9PvXDQIAbp4AQMwBFjbFLgcFVwgEbFRjAEPUBAddASDz4A+wBvaAzICGANbbUiBrXjMAdQLhBnELsmlAKxBDCAU1C6tTZrJYqzWwA9sCUAuvqCUEIAIxIIpHtAIUDnSzmyJaa3uAbdrgFSYBxGB2UAADDCqQA5AAUFMAAaFwtDB0htEdQMY/BR/QpwAA0sQABU0FY4ADVS0gNKKQBqb8CAW2BHQtBRtjwzVFEGAFnOR7sAUHBbYgwgOgAK8xCAYORzUAAApJB6ABWvQGhjzAMw+TMlIAAMAhPlfJ6uAAaTC1BWcDA9HAQys9rT0+S9dbc6Q3Z93lMDIAz2FnA0AA99AAhQYKIpIMoCAwgEDVJkEACgAwArDIcFfAIsU80BfOfQBYAz36AhMAUUAGtACMw010AgatQJDQcAhQc9ADA4QXAxV+fgkAE3BnogfkB3UGCAZgECUAw/wZt2AUggdQkgYwMKEAmsAN2khTvg1zAVDRAHA2BwA93zcv1eB3lA4ANhAQ0CBIBSPQ4sB9hggnVusARkYj7QB5dUQBMK9WGvIztAK+c6MCxo0FnARAx6MhkyXgUAcyNTiiUhMgNSnIfzVvagAwCODQv8rVMeCAkAUOBVIAABBAA7EG9lCQF+1QxdEciQ8HOS9jZQ4zQFhzYwiBYFEWYiByAECzp7AFBwsFEKBlZmC28LDjJa34SpEPKAPkBaoFZ9kAVBEjBhAz4GFQEjMG/jaQUAVgCFN/wAgEa8UNlQ8HtxUB4AowBw9PhgZzlZYAUT1AXFArEgADHQAEVQAQwjMIbLB2D7B3g69ZD9UwJQ5bFmQlvEUGf0BGh2DbqH8y4FYlqQDAYArqBYYFD2MuAA5AMCK6QBAANzCDjvASADBQAIyGiEA4BwB1MAACOwh6ZAAD7wCaZQImBgRCQAIAD7c1mgBSj1WXuVtuNhxTOm4DXpbZCRZxBABzgAqQsG77oboFcI9lLgdIMBEOBQRaMJYwAGFAKWMOaQ6QgyIxAzDBEAA0eXeSrszwNDAU0OBDE6EBZkdkAhlMIAKTAzAMDgffBjkgDmzTAHvz4HHDMP6YJjExBAkmAyf/MAxxUFIAALUABDVEEVrrL7UKAACkMgUwIwJg0wACAwCO1gzkBAAAAJaRAGCG4U0OEQEBqRQyVrBW8iBv0aW7ACB8KoCU4GBmZ6JDnnukEDBCckBmjNNjAhqlAQbtARPjUK+q8BADdWDWBy0sBWXGKjEFwhMAYNBgAAIWAuFKN8YwAAMxHgDOcAIEO1aZAxxADTeGYARXD+45UABtCXAnZEEb1m4wMQAADwOWQCCgoN/1B3HkAEUwXBBjANMkAFX9VTFCFmXLdyQA3QBEIIAFY5A2X8hW2mHmB1BIiqAhYCDgYiBeAYAOdADNZCc2cADPcNQ2sF5tBEdwP2gQADIHM5b1QCoKTAILDRPWBGKmsACLAA0Cg90FsyBiwXwBCwAFA54DNGAI0GcAZcU5g2ATAFEgMDlQHN88gF/jYFAx4Yf2GHUCBwAAAFlAM+UB42a2QCQHAmNakAYA3IJgaSxpYBSgdAAOOwALgABTRgC0UA10weT9DCMnAt8YlSBAAGAxtC0GRmP5sBRBGQBYQHCyfgAe9ABQkIVgUIc0jUJO/g6uAAADBk4gamOGDwUBhAAIpQCaulYMMGC2b9ZgECNvUEKUGzjQAGIwQiYBAAtAAFVSANMQ9AYQIgBiwA7QGF0oEndxRxQAEQYMY09btb4McFTZEFAAEOSjVEN2CAfmZA9DBJmgEAcIM0EAQAD4gnRBvwaQWQkANwBsEF8FEAMJSWXgBmV2apSPgP1tE3Z3BcAJXwVgAGxAB/PiVuA05Y3lWlAgwulEAgsEZQB9TN3wmXfgcDALvfYnNXMwd8UNNKMAupMNIPc05kDgM+AVAELwNgjBBDEKDAQCfIl5AiGE0Pl4B61oN1hw0KceR4DdgABlQhUBwAAgWfgGpABferBxBv2AtgMAhwcGViWeRAYCIPfjKxBh315mtAMmU2fnWHuDm2HjCA82BWQ27QCmBkAAEAAACYDgEDE1MFV2XmofUAQwfWcgTgULkwRtAenV8HJCO6OwII2QMjxwEFAEx3Ajgg0g1lyXDmnHAB12DvtgTMKuOFMbCjUfDRAwDgeAATPjAH9gZD1ABww1X38KBWABYKBLJkxQcMtY3wSFAAplwA1bw5oIObNwuWXjaUYAFspLUCsDBZDkAFdbVEYwUBQGAjAmleAMTQZGFPTA73wAAAA1kAsPDAKbMABssdDjYwDCZABQZQCgiwGio1X+UyBAsAaJNks+TxJKMzwBCgcFFV2BllBNAG+UnyCB23gAQEJVrwAHWLQjwA4ChFkkCYBRgOADSwwREJZt2vRaBuC1SLXzA0UFYEDA5Y8ADzhTBlNT920ZYghQwwQAvKsQBVFljQZz4wByVGUAIvfSQVSBMANgJF3LAOTKAwBnYdf2B3tlFBBUsQNrDCpQBPXjZpBzAZBUVQCfk5FTPgADZmL7J2dANtAXcQCKB2BODwDpYAxgA/dE2XLDAGMBNQCggwVNA0/SZQZPMA5ShPBjcAlxAGEFUDNGbvAGHY2AWFBl6wBcm0VUKcclJ6uBOQcAHVW/A0DVMFEFYQvwCgcFJcVkCgZwHQMQUJBaUyi3ICe+Y9ACIcOiENDhYAMANOBEupKFBRcA4y/QBij/cJnDEg98N6YDbVCKInAFAxwTBjarrwAAaQBAKWBiR/BT9IAJ5GDSP3yCNw794vUAG/+3VQIDiWAy7Oe3XwoV9W0nMIYyGiYABFACMRwgUFADUAI1+EATkfAABjQ48BjQ0QNzB1NwDQCpAlLMaXI3VAMLUNqA59sLUDMQAEJvAAUxgQS5MANkBQPWcPJQAEtQkAADAgZfCGUgTJsYVggECRagZtSQdgeuK3AHS1V+4PdSK9ag5OgO8vBZ/VCLemJAOgPUBAwmYM54Y/evXyCxzvsUCuDuYDRQGm+bNIYV0ABdEgMHJQuSAAEgKUEAIV2nCUFrZRd9FmOwYgAAsACqcvAGcHUbNlms7wDZBqULC0P1GlAQYp4zgNVJ7DJnIqVRcGcA2XIFVgAEFzVmIIAgTvqGMPS6AULF1wD5wO0GAAK/C0CCRQDH9WIHBQAEAJkgiQgOlhQAbRA+cD0yuoNRO2tKBYZF0FxQlzDgCfvQkQdDxnAKsUFgZdNVAAewgA4jDztqNjB2DQAoBfYeBlo8AY+1PgtXACADBAVFAjgOBHb4HKMP1gAkwUB2tAogAWVZFI6FKymSGlZ8BDPQNuYEJ5CHhp15ZgMDtiZzZACgMhsrcA==";

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const SEXTET = new Uint8Array(128).map((_, code) => BASE64.indexOf(String.fromCharCode(code)) & 63);

function byte(offset) {
  const first = Math.floor((4 * offset) / 3);
  return (((SEXTET[DATA.charCodeAt(first)] << 6) | SEXTET[DATA.charCodeAt(first + 1)]) >> (4 - 2 * (offset % 3))) & 255;
}

const word = (offset) => [0, 1, 2, 3].reduce((sum, step) => sum | (byte(offset + step) << (8 * step)), 0);

// The rules. Version 2 of the data is for no-repeats, where your own pieces bar a shape too.

export const rules = word(4) === 2 ? "no-repeats" : "standard";

const OWN_THAT_BAR = rules === "no-repeats" ? 0xffff : 0;
const ZONES = [0x000f, 0x00f0, 0x0f00, 0xf000, 0x1111, 0x2222, 0x4444, 0x8888, 0x0033, 0x00cc, 0x3300, 0xcc00];
const CELLS = Array.from(Array(16), (_, cell) => cell);
const SHAPES = [0, 1, 2, 3];
const SHAPE_NAMES = [0, 1, 2, 3, "A", "B", "C", "D"];

const lowestBit = (mask) => 31 - Math.clz32(mask & -mask);

/** [mask]: the union of the items that its bits choose. */
function unions(items) {
  const table = new Uint16Array(1 << items.length);
  items.forEach((item, bit) => {
    for (let mask = 0; mask < 1 << bit; mask++) table[mask | (1 << bit)] = table[mask] | item;
  });
  return table;
}

const CELLS_IN = unions(ZONES);
const ZONES_AT = unions(CELLS.map((cell) => ZONES.reduce((zones, zone, bit) => zones | (((zone >> cell) & 1) << bit), 0)));

const touched = (position, shape) => ZONES_AT[position[shape] | position[shape + 4]];
const completeZones = (p) => touched(p, 0) & touched(p, 1) & touched(p, 2) & touched(p, 3);

function legalCells(p, shape) {
  if (p[shape] & (p[shape] - 1)) return 0; // both are played
  return 0xffff & ~(p[0] | p[1] | p[2] | p[3] | p[4] | p[5] | p[6] | p[7] | CELLS_IN[ZONES_AT[p[shape + 4] | (p[shape] & OWN_THAT_BAR)]]);
}

function canComplete(p) {
  const a = touched(p, 0), b = touched(p, 1), c = touched(p, 2), d = touched(p, 3);
  return Boolean(
    (CELLS_IN[b & c & d] & legalCells(p, 0)) || (CELLS_IN[a & c & d] & legalCells(p, 1)) ||
    (CELLS_IN[a & b & d] & legalCells(p, 2)) || (CELLS_IN[a & b & c] & legalCells(p, 3)),
  );
}

function after(p, shape, cell) {
  const next = [p[4], p[5], p[6], p[7], p[0], p[1], p[2], p[3]];
  next[shape + 4] |= 1 << cell;
  return next;
}

// Up to 6 pieces: a hash that all symmetric positions share picks three slots, whose XOR is the distance.

const SEED = word(8);
const THIRD = word(12);
const ORDERS = ["0123", "0132", "1023", "1032", "2301", "2310", "3201", "3210"].map((order) => order.split("").map(Number));
const SYMMETRIES = ORDERS.flatMap((rows) =>
  ORDERS.flatMap((columns) => [
    CELLS.map((cell) => 4 * rows[cell >> 2] + columns[cell & 3]),
    CELLS.map((cell) => 4 * rows[cell & 3] + columns[cell >> 2]),
  ]),
);

function mix(x) {
  x = Math.imul(x ^ (x >>> 16), 0x045d9f3b);
  x = Math.imul(x ^ (x >>> 16), 0x045d9f3b);
  return x ^ (x >>> 16);
}

const knownLayers = new Map(); // there are 2,001

/** A mix of one shape's cells under each symmetry. */
function mixedImages(position, shape) {
  const layer = position[shape] | (position[shape + 4] << 16);
  if (!knownLayers.has(layer)) {
    const mixes = new Int32Array(128);
    for (let symmetry = 0; symmetry < 128; symmetry++) {
      let image = 0;
      for (let left = layer; left; left &= left - 1) {
        const bit = lowestBit(left);
        image |= 1 << (SYMMETRIES[symmetry][bit & 15] + (bit & 16));
      }
      mixes[symmetry] = mix(image ^ SEED);
    }
    knownLayers.set(layer, mixes);
  }
  return knownLayers.get(layer);
}

function lookUp(position) {
  const [a, b, c, d] = SHAPES.map((shape) => mixedImages(position, shape));
  let hash = 0;
  for (let i = 0; i < 128; i++) hash = (hash + mix((a[i] + b[i] + c[i] + d[i]) | 0)) | 0;
  let distance = 0;
  for (let part = 0; part < 3; part++) {
    const slot = part * THIRD + ((mix((hash + part) | 0) >>> 0) % THIRD);
    distance ^= (byte(16 + (slot >> 1)) >> (4 * (slot & 1))) & 15;
  }
  return distance;
}

// From 7 pieces up: alpha-beta. A game that ends with n pieces scores 17 - n for its winner.

const lastBest = new Uint8Array(17); // by pieces: the action that was last the best, and often is again

function search(position, pieces, alpha, beta) {
  if (canComplete(position)) return 16 - pieces;
  // With no legal move the game is lost here. At best, one move leaves the opponent with none.
  alpha = Math.max(alpha, pieces - 17);
  beta = Math.min(beta, 16 - pieces);
  const hint = lastBest[pieces];
  for (let turn = 0; turn < 4; turn++) {
    const shape = turn ^ (hint >> 4);
    for (let cells = legalCells(position, shape); cells && alpha < beta; ) {
      const cell = (cells >> (hint & 15)) & 1 ? hint & 15 : lowestBit(cells);
      cells ^= 1 << cell;
      const score = -search(after(position, shape, cell), pieces + 1, -beta, -alpha);
      if (score > alpha) {
        alpha = score;
        lastBest[pieces] = 16 * shape + cell;
      }
    }
  }
  return alpha;
}

/** The plies to the end with perfect play. The last mover wins, so odd is a win for the side to move. */
function distance(position, pieces) {
  if (completeZones(position)) return 0;
  if (canComplete(position)) return 1;
  return pieces <= 6 ? lookUp(position) : 17 - Math.abs(search(position, pieces, -17, 17)) - pieces;
}

// Reading a caller's grid.

const cellsOf = (mask) => CELLS.filter((cell) => (mask >> cell) & 1);
const zonesIn = (mask) => ZONES.filter((zone, bit) => (mask >> bit) & 1);
const where = (mask) => cellsOf(mask).map((cell) => `[${cell >> 2}][${cell & 3}]`).join(", ");
const pieceCount = (position) => cellsOf(position.reduce((all, cells) => all | cells)).length;
const outcomeOf = (plies) => (plies % 2 ? "win" : "loss");
const isLabel = (player) => player != null && !Number.isNaN(player);
const named = (value) => (typeof value === "string" ? `"${value}"` : Array.isArray(value) ? "an array" : String(value));

function readGrid(grid, toMove) {
  const inRows = grid?.length === 4 && Array.from(grid).every((row) => row?.length === 4);
  if (!inRows && grid?.length !== 16) throw new Error("A grid is 4 rows of 4 cells, or 16 cells.");
  if (!isLabel(toMove)) throw new Error("toMove is needed: the pieces do not show whose turn it is.");
  const players = [toMove];
  const position = [0, 0, 0, 0, 0, 0, 0, 0];
  for (const cell of CELLS) {
    const piece = inRows ? grid[cell >> 2][cell & 3] : grid[cell];
    if (piece == null) continue;
    const shape = SHAPE_NAMES.indexOf(piece.shape);
    if (shape < 0 || !isLabel(piece.player)) {
      const isPiece = typeof piece === "object" && !Array.isArray(piece);
      const found = isPiece ? `{player: ${named(piece.player)}, shape: ${named(piece.shape)}}` : named(piece);
      const expected = 'null or {player, shape}, with a shape of 0-3 or "A"-"D"';
      throw new Error(`The cell ${where(1 << cell)}, in row ${cell >> 2} and column ${cell & 3}, holds ${found}: it must be ${expected}.`);
    }
    if (!players.includes(piece.player)) players.push(piece.player);
    position[4 * players.indexOf(piece.player) + (shape & 3)] |= 1 << cell;
  }
  const names = players.map(named);
  if (names.length > 2) throw new Error(`There are more than two players, counting toMove: ${names.join(", ")}.`);
  const fault = faultOf(position, names[0], names[1] ?? "the opponent");
  if (fault) throw new Error(`No game reaches this grid: ${fault}.`);
  return { position, players };
}

function faultOf(position, mover, opponent) {
  const third = position.findIndex((cells) => cellsOf(cells).length > 2);
  if (third >= 0) return `${third < 4 ? mover : opponent} has a third piece of one shape, on ${where(position[third])}`;
  const sides = [0, 4].map((side) => SHAPES.reduce((cells, shape) => cells | position[side + shape], 0));
  const [mine, theirs] = sides.map((cells) => cellsOf(cells).length);
  if (theirs !== mine && theirs !== mine + 1) {
    return `it cannot be the turn of ${mover}, who has played ${mine} to the ${theirs} of ${opponent}`;
  }
  for (const shape of SHAPES) {
    const shared = CELLS_IN[ZONES_AT[position[shape]] & ZONES_AT[position[shape + 4]]];
    if (shared) return `both players have the same shape in one zone, on ${where(shared & (position[shape] | position[shape + 4]))}`;
  }
  const repeated = position.find((cells) => ZONES_AT[cells & -cells & OWN_THAT_BAR] & ZONES_AT[cells & (cells - 1)]);
  if (repeated) return `the no-repeats rules forbid the same shape twice in one zone, as on ${where(repeated)}`;
  const complete = zonesIn(completeZones(position));
  if (complete.length && !complete.reduce((cells, zone) => cells & zone, sides[1])) {
    return `play went on after the end, as no last move by ${opponent} completes ${where(CELLS_IN[completeZones(position)])}`;
  }
  return null;
}

// What callers use.

function movesOf(position) {
  if (completeZones(position)) return [];
  const pieces = pieceCount(position);
  const moves = [];
  for (const shape of SHAPES) {
    for (const cell of cellsOf(legalCells(position, shape))) {
      const plies = 1 + distance(after(position, shape, cell), pieces + 1);
      moves.push({ shape, row: cell >> 2, column: cell & 3, outcome: outcomeOf(plies), plies });
    }
  }
  const rank = ({ plies }) => (plies % 2 ? plies : 32 - plies);
  return moves.sort((one, other) => rank(one) - rank(other));
}

const afterMove = (position, move) => after(position, move.shape, 4 * move.row + move.column);

/** Of the moves in a lost position: those that are the hardest to answer, and then the longest. */
function traps(position, moves) {
  const chances = moves.map((move) => {
    // The opponent is taken to see 2 to 8 plies ahead, and to choose at random among the unseen replies.
    const replies = movesOf(afterMove(position, move));
    let chance = 0;
    for (let horizon = 2; horizon <= 8 && horizon < replies[0].plies; horizon += 2) {
      const unseen = replies.filter(({ plies }) => plies > horizon);
      chance += unseen.filter(({ outcome }) => outcome === "loss").length / unseen.length;
    }
    return chance;
  });
  const highest = Math.max.apply(null, chances);
  const hardest = moves.filter((_, index) => chances[index] === highest);
  return hardest.filter(({ plies }) => plies === hardest[0].plies);
}

/** The engines' names, from the weakest to the strongest. */
export const engines = Object.freeze(Object.keys(SIGHT).concat("perfect", "trapper"));

/** Every legal move for `toMove`, best first. When the game is over, the array is empty and `toMove` has lost. */
export function rankMoves(grid, toMove) {
  return movesOf(readGrid(grid, toMove).position);
}

/** How the game stands. The opponent is null until the grid shows its label. */
export function evaluate(grid, toMove) {
  const { position, players } = readGrid(grid, toMove);
  const plies = distance(position, pieceCount(position));
  const zones = zonesIn(completeZones(position)).map(cellsOf);
  const status = plies ? "ongoing" : zones.length ? "zone_completed" : "no_legal_move";
  const remaining = position.flatMap((cells, piece) =>
    [0, 1].slice(cellsOf(cells).length).map(() => ({ player: players[piece >> 2] ?? null, shape: piece & 3 })),
  );
  return { status, outcome: outcomeOf(plies), plies, winner: players[1 - (plies % 2)] ?? null, zones, remaining };
}

/** Numbers from 0 up to 1 that follow from a seed and a position, so that one seed serves a whole game. */
function seeded(seed, position) {
  if (!Number.isInteger(seed)) throw new Error(`A seed is an integer, not ${named(seed)}.`);
  let state = position.reduce((hash, cells) => mix(hash + cells + 1), mix(seed) ^ mix(seed / 2 ** 32));
  return () => (mix(++state) >>> 0) / 2 ** 32;
}

/** One move, or null when the game is over. A rated engine sees only the results within its horizon. */
export function bestMove(grid, toMove, options) {
  if (typeof (options ?? {}) !== "object") throw new Error('The options are an object, such as { engine: "elo-1200" }.');
  const unknown = Object.keys(options ?? {}).find((name) => !["engine", "seed", "random"].includes(name));
  if (unknown) throw new Error(`There is no option "${unknown}": use engine, as in { engine: "elo-1200" }, seed or random.`);
  const { engine = "perfect", seed, random } = options ?? {};
  const sight = engine === "perfect" || engine === "trapper" ? Infinity : SIGHT[engine];
  if (typeof sight !== "number") {
    throw new Error(`There is no engine ${named(engine)}: choose ${engines.join(", ")}.`);
  }
  if (seed != null && random != null) throw new Error("Give either a seed or random, not both.");
  const { position } = readGrid(grid, toMove);
  const source = seed == null ? (random ?? Math.random) : seeded(seed, position);

  function roll() {
    const number = typeof source === "function" ? source() : undefined;
    if (!(number >= 0 && number <= 1)) throw new Error(`random must be a function that returns a number from 0 to 1, not ${named(number)}.`);
    return Math.min(number, 1 - 2 ** -32);
  }

  const moves = movesOf(position);
  if (!moves.length) return null;
  const horizon = Math.floor(sight + roll());
  const unseen = moves.filter(({ plies }) => plies > horizon);
  const seesWin = moves[0].outcome === "win" && moves[0].plies <= horizon;
  let choices = seesWin || !unseen.length ? moves.filter(({ plies }) => plies === moves[0].plies) : unseen;
  if (engine === "trapper" && !seesWin && moves[0].plies > 2) choices = traps(position, moves);
  return choices[Math.floor(roll() * choices.length)];
}

// The bundler puts this file after reader.js, whose functions it uses.

// Coaching: a grade for each move of a game, and an opponent's remarks.

const LINES = {"coach":{"i_won":["That one goes to me. Shall we go through the moves?","{move} ends it. Go through the moves, then have another try.","My game this time. Every loss here has something to teach."],"i_won_throughout":["You never had a win: the first player always loses against perfect play. Try moving second."],"you_won":["{move} ends it, and the game is yours. Well done!","You won. Shall we play another?","Good finish. The game is yours."],"my_blunder":["I slipped with {move}, and the win is there for you. Take your time.","{move} was my mistake: I needed {better}. Can you punish it?","Here is your chance. With {move}, I gave the win away.","Coaches err too. After {move}, you are the one winning."],"your_blunder":["You were winning before {move}. {better} would have kept it.","Careful: your {move} let the win go. Compare it with {better} afterwards.","Your last move was a key moment. {better} would have won, but {move} did not.","Your {move} handed me the advantage. The move to remember is {better}."],"my_only_move":["Worth a look later: {move} was my only winning move.","You left me one way to win, and it was {move}.","You made that hard. Everything but {move} would have lost for me."],"your_only_move":["Well found! Your {move} was the only move that wins.","You chose well. Anything but {move} would have lost.","One winning move on the whole board, and you played it: {move}."],"i_win_in":["With perfect play I win in {moves}. Make me prove it.","I have a win in {moves}. Hold out as long as you can.","Against your best defence, I need {moves}. See if you can find it.","This is mine in {moves}, if I make no mistake.","I am {moves} from a win. Check which shapes each zone still needs.","In theory I win in {moves}, but keep setting problems."],"you_win_in":["You have a win in {moves}. Look before you place.","Play this perfectly and it is yours in {moves}.","You can force a win in {moves}. Take your time.","Stay accurate: you can finish this in {moves}.","The position is yours, in {moves}. Count the pieces that are left.","I cannot stop you if you find the win in {moves}."]},"braggart":{"i_won":["Game over. Hold your applause. Actually, don't.","And that is a win for me. Somebody frame this board.","I win! I would call it luck, but I am too honest."],"you_won":["You won. I expect this to stay between us.","Fine. FINE. The game is yours.","A win for you. Enjoy it while I think up an excuse."],"my_blunder":["I just threw away my win. Think of it as charity.","I could have won, but that move looked so good on me.","Nobody saw that. It did not just cost me the win. (It did.)","Now you are winning. Even my blunders are magnificent."],"your_blunder":["Thank you! You could have beaten me, you know.","You had a win, and then you had an idea.","Oh dear. On your last turn, a winning move was waving at you.","I shall treasure your last move. It turned your win into mine."],"my_only_move":["Only one move wins there, and who found it? Me.","That was the only winning move. You may take notes.","Every other move loses. I do love a tightrope."],"your_only_move":["You found your only winning move. Who told you?","One way to win, and you trip over it. Unbelievable.","With any other move, you would have lost. I am not impressed. Much."],"i_win_in":["I can win in {moves}. Shall I start my speech?","Perfect play wins this for me in {moves}, and have you met me?","Just {moves} between me and glory.","Wriggle all you like. I have a win in {moves}.","Mine in {moves}, in theory. I adore theory.","I can force a win in {moves}. Where shall I put the trophy?"],"you_win_in":["Technically you can win in {moves}. Technically.","You have a win in {moves}. As if you could find it.","They tell me that you can win in {moves}. They have no taste.","So you can win in {moves}. I like to give people hope.","A win in {moves} is hiding on this board. For you, annoyingly.","You are {moves} from beating me, and I have never looked better."]},"stoic":{"i_won":["It is finished, and I have won. The sky looks the same.","The game is mine. The pieces go back in the same box.","I have won. I may allow myself a biscuit."],"you_won":["You have won. I accept it, as I accept the weather.","The game is yours. This is my delighted face.","I have lost. The board is unharmed."],"my_blunder":["I have dropped my win. It was heavy anyway.","There was a way to win. I chose the scenic route.","I had a win. Now you have it. Look after it.","That was an error. I note it and continue."],"your_blunder":["The win has passed from you to me. I did not ask for it.","Another move would have won for you. Do not dwell on it.","You held the win until your last move. Nothing is held for long.","Your win has left us. Let us have a moment of silence."],"my_only_move":["I had one winning move. It saved me the trouble of choosing.","Every other move loses. So I made this one.","One door was open. I walked through it."],"your_only_move":["You had one winning move, and you played it. I almost raised an eyebrow.","One path led to your win. You took it.","You found your only winning move. Inside, I am applauding."],"i_win_in":["Played perfectly, this is mine in {moves}.","I can win in {moves}. I will try to contain myself.","I have a win in {moves}. I am not attached to it.","I need {moves}, if I do not stumble. Breathe.","My win lies {moves} away. It is a pleasant walk.","I can end this in {moves}. There is no hurry."],"you_win_in":["You have a win in {moves}. That is outside my control.","Played perfectly, this is yours in {moves}.","You can beat me in {moves}. I am at peace with that.","Your win lies {moves} away. I will not point.","You need only {moves}, if you see the way. I have had a good life.","You can end this in {moves}. I will wait."]},"friendly":{"i_won":["That one is mine. Thank you for the game!","I won this time. Shall we play again?","That ends it. I enjoyed this one."],"you_won":["You have won. Well played!","The game is yours. That was fun!","You beat me. May I have another try?"],"opening":["Good luck! I have been looking forward to this.","Nice to play with you. There, my first piece is down.","So much empty space. I hardly knew where to start."],"my_block":["Three different shapes together make me nervous, so I filled the gap.","I saw a gap, and I plugged it. Nothing personal!","That spot looked lonely next to those three."],"your_block":["You filled a gap next to three different shapes. I saw you!","Oh, your last move closed a gap. I had my eye on it.","Your last move plugged a gap. You do keep a tidy board."],"my_shape_used_up":["There goes my last piece of that shape.","That was my second one of those. I will miss them.","I have none of those left now. They grow up so fast."],"your_shape_used_up":["Your last move used up one of your shapes.","You have now played one shape twice. A favourite of yours?","Both pieces of your latest shape are out. They look good there."]}};
const COUNTS = ["no", "one", "two", "three", "four", "five", "six"];

const nameOf = (move) => "ABCD"[move.shape] + "abcd"[move.column] + (move.row + 1);

function readStart(grid, toMove) {
  if (grid != null) return readGrid(grid, toMove);
  return { position: [0, 0, 0, 0, 0, 0, 0, 0], players: [] };
}

function gradeOf(played, best) {
  if (played.plies === best.plies) return { grade: "best", better: null, mistake: null };
  let mistake = played.plies === 2 ? "allowed_win_in_1" : null;
  if (best.plies === 1) mistake = "missed_win_in_1";
  return { grade: played.outcome === best.outcome ? "slower" : "blunder", better: best, mistake };
}

/** For each move: its `review`, and the `position` after it. */
function replay(moves, start) {
  if (!Array.isArray(moves)) throw new Error("The moves are an array of {shape, row, column}.");
  let position = start;
  return Array.from(moves, (move, turn) => {
    const { shape, row, column } = move ?? {};
    const number = SHAPE_NAMES.indexOf(shape);
    const ranked = movesOf(position);
    const played = ranked.find((m) => m.shape === (number & 3) && m.row === row && m.column === column);
    if (number < 0 || !played) {
      const fields = `{shape: ${named(shape)}, row: ${named(row)}, column: ${named(column)}}`;
      const given = move && typeof move === "object" ? fields : named(move);
      const fault = ranked.length ? "is not a legal {shape, row, column}" : "comes after the end of the game";
      throw new Error(`Move ${turn + 1}, ${given}, ${fault}.`);
    }
    position = afterMove(position, played);
    const onlyMove = played.outcome === "win" && ranked[1]?.outcome === "loss";
    const facts = { ply: pieceCount(position), onlyMove };
    return { review: Object.assign({}, played, facts, gradeOf(played, ranked[0])), position };
  });
}

/** Grades each move, from the empty board or from a grid. `turningPoint` is the last blunder's `ply`. */
export function reviewGame(moves, grid, toMove) {
  const reviews = replay(moves, readStart(grid, toMove).position).map((turn) => turn.review);
  const blunders = reviews.filter((move) => move.grade === "blunder");
  return { moves: reviews, turningPoint: blunders.pop()?.ply ?? null };
}

/** What anyone can see of a move. Its player's pieces are the last four masks of `position`. */
function visibleEvents({ review, position }, whose) {
  const cell = 1 << (4 * review.row + review.column);
  const shapesIn = (cells) => SHAPES.filter((shape) => (position[shape] | position[shape + 4]) & cells);
  const isBlock = ZONES.some((zone) => zone & cell && shapesIn(zone ^ cell).length === 3);
  const isUsedUp = position[review.shape + 4] !== cell;
  return [isBlock && [`${whose}_block`], isUsedUp && [`${whose}_shape_used_up`]];
}

/** Each event after the speaker's move, the most notable first, as its name and the move that it is about. */
function eventsAt(turns, turn) {
  const mine = turns[turn].review;
  const yours = turns[turn - 1]?.review;
  const judged = [
    mine.grade === "blunder" ? ["my_blunder", mine] : yours?.grade === "blunder" && ["your_blunder", yours],
    yours?.onlyMove && ["your_only_move", yours],
    mine.onlyMove && ["my_only_move", mine],
    [mine.outcome === "win" ? "i_win_in" : "you_win_in", mine],
  ];
  const visible = yours ? visibleEvents(turns[turn - 1], "your") : [];
  const opening = mine.ply <= 2 && ["opening"];
  return judged.concat(visible, visibleEvents(turns[turn], "my"), [opening]).filter(Boolean);
}

function filledIn(line, move) {
  if (!move) return line;
  const count = move.plies >> 1;
  return line
    .replace("{move}", nameOf(move))
    .replace("{better}", move.better && nameOf(move.better))
    .replace("{moves}", `${COUNTS[count]} ${count === 1 ? "move" : "moves"}`);
}

/** The speaker's side: 0 moved first. A label of the grid comes before such a number. */
function sideOf(seat, { position, players }) {
  const player = players.indexOf(seat);
  if (player >= 0) return (pieceCount(position) + player) % 2;
  const isSide = (value) => value === 0 || value === 1;
  // An empty grid does not show the opponent's label. A number is that label only if `toMove` is such a number.
  if (players.length === 1 && isLabel(seat) && (isSide(players[0]) || !isSide(seat))) return 1;
  if (isSide(seat)) return seat;
  throw new Error(`A seat is 0 for the first player, 1 for the second, or a label, not ${named(seat)}.`);
}

/** For each move: null, or what the player in `seat` says after it, as a `remark` and its `event`. */
export function commentary(moves, personality, seat, grid, toMove) {
  const names = Object.keys(LINES);
  if (!names.includes(personality)) {
    throw new Error(`There is no personality ${named(personality)}: choose ${names.join(", ")}.`);
  }
  const start = readStart(grid, toMove);
  const side = sideOf(seat, start);
  const turns = replay(moves, start.position);
  const used = [];
  const lines = Object.assign({}, LINES[personality]);
  if (turns[0]?.review.ply === 1 && turns.every(({ review }) => review.grade !== "blunder")) {
    lines.i_won = lines.i_won_throughout ?? lines.i_won;
  }
  return turns.map(({ review, position }, turn) => {
    const isMine = (review.ply - 1) % 2 === side;
    let events = isMine ? eventsAt(turns, turn) : [];
    if (review.plies === 1) events = [[isMine ? "i_won" : "you_won", review]];
    for (const [event, move] of events) {
      const unused = (lines[event] ?? []).filter((line) => !used.includes(line));
      if (!unused.length) continue;
      const line = unused[Math.floor(seeded(0, position)() * unused.length)];
      used.push(line);
      return { remark: filledIn(line, move), event };
    }
    return null;
  });
}
