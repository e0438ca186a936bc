// The level, left to right. Sections stand on one baseline, and the ground in their last row goes on down.
//
//   # earth   % stone   = ledge   / \ slopes   1 2 3 4 gentle slopes   ^ spikes   S spring   c crumbling stone
//   - a ferry's track   | a lift's track   W wheel   T seesaw   ~ rope bridge   x crate
//   @ start   L lantern   G goal   ? sign   o cog   * ruby   b beetle   w wasp   C cannon

interface Section {
  name: string
  /** What its signs say, left to right. */
  signs: string[]
  drawing: string
}

export const SECTIONS: Section[] = [
  {
    name: 'meadow',
    signs: [
      'The clock has stopped. Get to the tower and wind it up!',
      'Land on a beetle, or throw a bolt at it.',
    ],
    drawing: String.raw`
                               *
                              ===

                                    oo
                                   ====
                 ooo
                              ooo             ooo
                             =====
               /#####34
   @ ?   oo  12#########\  ?          b
##############################################   ###`,
  },
  {
    name: 'yard',
    signs: ['Too high? Push a crate up to it.'],
    drawing: String.raw`
                             o
                             x
                     ooo     x
                            xx
                  ##############34
                  ##################\
           x      ###################\   oo
  L ?   x  x      ####################\      b
##################################################`,
  },
  {
    name: 'gorge',
    signs: ['Made a mistake? Hold rewind, and it never happened.'],
    drawing: String.raw`
                            *

                      cc    cc

                cc
                                    o
          cc           w          o   o
                o o         o o           w
     L  ?
    /#######~~~~~~~~~~~~~~~~~~~~#######34
  12########                    ###########\
############                    ##############`,
  },
  {
    name: 'ferry',
    signs: ['Bolts burst cannonballs. So do feet.'],
    drawing: `
                                  w
          o  o  o              o     o

 L ?                   ^^                        C
#####---------------########-------------##########`,
  },
  {
    name: 'ruin',
    signs: ['Press down to drop through a ledge.'],
    drawing: `
         %% %      %%%       % %%%%   %%
         %%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
         %%%                          %%%%

                          oo
          ?   oo     b                  oo
       %%%%%%%%%%===%%%%%%  %%%%%%===%%%%%%
       %%%           %%%%%^^%%%       %%%%%
       %%%           %%%%%%%%%%       %%%%%
   oo  %%%       ===              === %%%%%
       %%% *                          %%%%%   oo
       %%%===                         %%%%%
 L   S %%%^^^^^          ooo  b    S  %%%%%
#######%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%######`,
  },
  {
    name: 'mill',
    signs: ['Keep moving: cracked stone does not last.'],
    drawing: `
                             *


                   o                 o
      o o o                  W              o   o   o
                                                        w
 L ?
####    T    ###  cc  ##          ####  cc  cc  cc  #####`,
  },
  {
    name: 'tower',
    signs: ['Nearly there. Mind the cannons on the way up.'],
    drawing: `
          *
         ===       oo
                              b      ooo       G
              |  ####=====############%%%%%%%%%%%%%%%%%%
              |  ####     ############%%%%%%%%%%%%%%%%%%
          o   |  C###     ############%%%%%%%%%%%%%%%%%%
              |  ####     ############%%%%%%%%%%%%%%%%%%
          o   |  ####     ############%%%%%%%%%%%%%%%%%%
              |  C### ooo ############%%%%%%%%%%%%%%%%%%
          o   |  ####     ############%%%%%%%%%%%%%%%%%%
  L  ?        |  ####  S  ############%%%%%%%%%%%%%%%%%%
############  |  #####################%%%%%%%%%%%%%%%%%%`,
  },
]
