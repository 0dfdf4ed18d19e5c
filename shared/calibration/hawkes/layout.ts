/**
 * With exponential kernels Eq. 1 is λᵢ = Qᵢ(θᵢ·z)₊, where z holds the time of day's level, a moving average of
 * each type of event for each decay γ, and √β·R, 2βΣ² and 2βR². The entries of z fall into groups that decay at one rate.
 * With the book's mechanics, Qᵢ is the paper's times exp(κᵢ·m), where m holds the terms of the book's state.
 *
 * The parameters are θ of the bid's types, which the ask's mirror, then each ln γ, then ln β, then κ.
 */
import { bookTerms } from "../events/book-state.ts";

export const priceTerms = ["leverage", "volatility", "zumbach"] as const;

export class ParameterLayout {
  readonly types: number;
  readonly decays: number;
  readonly hasPrice: boolean;
  /** The types with weights of their own. */
  readonly systems: number;
  /** The length of z, and where its price terms start. */
  readonly features: number;
  readonly firstPrice: number;
  /** Group g is the entries of z from `groupStarts[g]` up to the next start. */
  readonly groupStarts: Int32Array;
  readonly firstDecay: number;
  /** The length of m, and where κ starts. */
  readonly bookTerms: number;
  readonly firstBookTerm: number;
  readonly parameters: number;

  constructor(types: number, decays: number, hasPrice: boolean, hasMechanics = false) {
    this.types = types;
    this.decays = decays;
    this.hasPrice = hasPrice;
    this.systems = Math.ceil(types / 2);
    this.firstPrice = 1 + types * decays;
    this.features = this.firstPrice + (hasPrice ? priceTerms.length : 0);
    const eventStarts = Array.from({ length: decays }, (_, k) => this.featureOf(0, k));
    const priceStarts = hasPrice ? [this.firstPrice, this.firstPrice + 1] : [];
    this.groupStarts = Int32Array.of(0, ...eventStarts, ...priceStarts, this.features);
    this.firstDecay = this.systems * this.features;
    this.bookTerms = hasMechanics && types > 1 ? bookTerms.length : 0;
    this.firstBookTerm = this.firstDecay + decays + Number(hasPrice);
    this.parameters = this.firstBookTerm + this.systems * this.bookTerms;
  }

  /** The parameters that one type's rate depends on: its weights, the decays and β, and its κ. */
  get ownParameters(): number {
    return this.features + this.firstBookTerm - this.firstDecay + this.bookTerms;
  }

  /** Of ln β, if there are price terms. */
  get betaIndex(): number {
    return this.firstDecay + this.decays;
  }

  /** The parameters of θ that belong to one decay, by target and then by source. */
  weightsAt(decay: number): number[] {
    return Array.from({ length: this.systems * this.types }, (_, at) =>
      this.weightOf(Math.floor(at / this.types), this.featureOf(at % this.types, decay)),
    );
  }

  /** The parameters of θ that weigh the named price terms, by term and then by target. */
  priceWeights(terms: readonly string[] = priceTerms): number[] {
    const features = priceTerms.flatMap((term, k) => (terms.includes(term) ? [this.firstPrice + k] : []));
    return features.flatMap((feature) =>
      Array.from({ length: this.systems }, (_, type) => this.weightOf(type, feature)),
    );
  }

  /** Whether a parameter is a decay or β. */
  isRate(index: number): boolean {
    return index >= this.firstDecay && index < this.firstBookTerm;
  }

  bookTermOf(type: number, term: number): number {
    return this.firstBookTerm + this.systemOf(type) * this.bookTerms + term;
  }

  get groups(): number {
    return this.groupStarts.length - 1;
  }

  featureOf(source: number, decay: number): number {
    return 1 + decay * this.types + source;
  }

  systemOf(type: number): number {
    return Math.min(type, this.types - 1 - type);
  }

  /** The parameter that weighs a feature in a type's intensity. The ask sees the bid's events as the bid sees the ask's. */
  weightOf(type: number, feature: number): number {
    const system = this.systemOf(type);
    const isSwapped = system !== type && feature > 0 && feature < this.firstPrice;
    return system * this.features + (isSwapped ? feature + this.types - 1 - 2 * ((feature - 1) % this.types) : feature);
  }

  /** The ask sees a rise as the bid sees a fall. */
  signOf(type: number, feature: number): number {
    return feature === this.firstPrice && type >= this.systems ? -1 : 1;
  }

  /** The parameter that sets the rate of a group other than the constant. Both price groups follow β. */
  decayOf(group: number): number {
    return this.firstDecay + Math.min(group - 1, this.decays);
  }

  ratesOf(parameters: Float64Array): Float64Array {
    return Float64Array.from({ length: this.groups }, (_, group) =>
      group === 0 ? 0 : Math.exp(parameters[this.decayOf(group)]) * (group === this.decays + 2 ? 2 : 1),
    );
  }
}
